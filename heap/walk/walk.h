#ifndef WEFT_HEAP_WALK_WALK_H_
#define WEFT_HEAP_WALK_WALK_H_

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "heap/bound_table.h"
#include "heap/census.h"
#include "heap/classes.h"

// What a walk of any heap is given, and what it gives back.
namespace weft::heap {

inline constexpr uint32_t kVisitsPerQuestion = 4096;

struct LocalRoot {
  Ref object = 0;
  uint32_t frame = 0;  // In `WalkRequest::frames`.
};

struct WalkRequest {
  // Permanent classes are roots too.
  std::vector<Ref> threads;
  std::vector<LocalRoot> locals;    // The longest-lived frames first.
  std::vector<std::string> frames;  // The step of each method's locals.
  std::vector<Ref> natives;
  std::vector<Ref> others;
  // For objects whose holders the heap does not show. It gives each with the step of its root, and
  // at the end a null one.
  std::function<std::pair<Ref, std::string_view>()> next_orphan;

  std::vector<Ref> samples;       // Objects whose place in the tree is wanted. Some may be null.
  size_t samples_with_paths = 0;  // The last so many keep theirs, however light their nodes are.
  bool whole = false;             // Every node is kept.
  const BoundTable* bounds = nullptr;
  std::function<bool()>
      give_up;  // If there is one, it is asked after `kVisitsPerQuestion` objects.
};

struct SamplePlace {
  uint32_t node = 0;  // In the census; 0 if the object is not reachable.
  Membership membership = Membership::kStructure;
};

struct WalkResult {
  Census census;
  std::vector<ClassCount> classes;
  std::vector<SamplePlace> samples;
  // For a heap that is told where each object is counted: what became of each such node.
  std::vector<SamplePlace> places;
};

}  // namespace weft::heap

#endif  // WEFT_HEAP_WALK_WALK_H_
