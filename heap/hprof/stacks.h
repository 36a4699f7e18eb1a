#ifndef WEFT_HEAP_HPROF_STACKS_H_
#define WEFT_HEAP_HPROF_STACKS_H_

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "base/system/scratch.h"
#include "heap/dominators/image.h"
#include "heap/dump_findings.h"
#include "heap/hprof/records/outline.h"
#include "heap/walk/walk.h"

// A dump's roots, and its threads.
namespace weft::hprof {

struct Stack {
  heap::Ref thread = 0;  // 0 if the dump lacks it.
  std::optional<std::string> name;
  std::span<const uint64_t> frames;  // From the top.
  // By their frame's place from the bottom. At 0 are those of no frame.
  std::map<uint32_t, std::vector<heap::Ref>> locals;
};

std::vector<Stack> StacksOf(const Outline& outline);

// All that a walk starts from.
heap::WalkRequest RootsOf(const Outline& outline, const std::vector<Stack>& stacks);

struct Threads {
  std::vector<DumpedThread> largest;  // The first retains most.
  int64_t count = 0;
  int64_t unmeasured = 0;  // There were too many to tell what these retain.
};

absl::StatusOr<Threads> MeasureThreads(const Outline& outline, const std::vector<Stack>& stacks,
                                       const heap::Image& image, const heap::WalkRequest& roots,
                                       Scratch& scratch);

}  // namespace weft::hprof

#endif  // WEFT_HEAP_HPROF_STACKS_H_
