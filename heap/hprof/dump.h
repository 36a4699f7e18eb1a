#ifndef WEFT_HEAP_HPROF_DUMP_H_
#define WEFT_HEAP_HPROF_DUMP_H_

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "base/system/mapped_file.h"
#include "base/system/scratch.h"
#include "heap/dominators/image_walk.h"
#include "heap/hprof/layout/class_table.h"
#include "heap/hprof/layout/sizes.h"
#include "heap/hprof/loaders.h"
#include "heap/hprof/records/outline.h"
#include "heap/hprof/stacks.h"

namespace weft::hprof {

// What a dump tells of its process. The locations are the contents of strings, so they are for
// finding code and never for showing.
struct Process {
  std::string main_class;
  std::optional<uint64_t> mark;   // A number that differs from one start of a JVM to the next.
  int64_t likely_most_bytes = 0;  // `-Xmx`, unless direct memory has a limit of its own.
  std::vector<std::string> class_names;  // Of all that are loaded, as Java writes them. Sorted.
  // The classes but the JDK's, as a class file names them, by the jar or folder that each is from.
  std::map<std::string, std::vector<std::string_view>> origins;
};

struct Survey {
  std::vector<ClassCount> classes;  // Of all objects, reachable or not.
  Threads threads;
  std::vector<StrayLoaders> stray_loaders;
  int64_t unmeasured_loaders = 0;
  int64_t objects_of_unknown_classes = 0;
};

// One heap dump, read in three steps: `Open`, `Count` and, once the holders are chosen, `Retained`.
class Dump {
 public:
  struct Options {
    bool thread_names = false;
    // Told a step, such as `reading objects`, and the share of it that is done. From any thread.
    std::function<void(std::string_view, double)> progress = [](std::string_view, double) {};
  };

  static absl::StatusOr<std::unique_ptr<Dump>> Open(MappedFile file, Scratch& scratch,
                                                    Options options);

  int64_t time_ms() const { return outline_.header.time_ms; }
  bool cut_short() const { return outline_.cut_short; }
  const SizeFacts& sizes() const { return sizes_; }
  const Process& process() const { return process_; }

  // Once only.
  absl::StatusOr<Survey> Count(const heap::BoundTable& bounds);
  const Census& census() const { return walk_->census(); }

  // For structures that are each some nodes of the census, and have none in common.
  absl::StatusOr<std::vector<heap::Retention>> Retained(
      std::span<const std::vector<int64_t>> structures) const;

  // Until `Count`, for a check against another analyser: what single objects retain, by their ids.
  // Empty for one that the dump lacks.
  absl::StatusOr<std::vector<std::optional<int64_t>>> RetainedByEach(
      std::span<const uint64_t> ids) const;

 private:
  Dump(MappedFile file, Scratch& scratch, Options options)
      : file_(std::move(file)), scratch_(scratch), options_(std::move(options)) {}

  std::function<void(double)> Step(std::string_view name) const;
  absl::Status Read();
  absl::StatusOr<std::optional<uint64_t>> ReadMark() const;
  absl::Status ReadProcess();
  void CountClasses(Survey& survey);

  const MappedFile file_;
  Scratch& scratch_;
  const Options options_;
  Outline outline_;
  heap::Image image_;
  std::optional<ClassTable> classes_;
  std::deque<std::string> descriptors_;
  SizeFacts sizes_;
  Process process_;
  std::vector<Stack> stacks_;
  std::optional<heap::ImageWalk> walk_;
};

}  // namespace weft::hprof

#endif  // WEFT_HEAP_HPROF_DUMP_H_
