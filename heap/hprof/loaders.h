#ifndef WEFT_HEAP_HPROF_LOADERS_H_
#define WEFT_HEAP_HPROF_LOADERS_H_

// Class loaders that only a stray reference keeps.
//
// A loader stays as long as it, one of its classes or one of their objects is reachable. One that
// is in use has an owner: a field, a variable or a list refers to the loader itself. The JDK's own
// instance fields do not count, as a thread's context loader is the commonest stray reference, and
// neither does a map's key. Without an owner, a loader is stray if few references lead to it, or if
// another has loaded one of its classes again.

#include <cstdint>
#include <vector>

#include "absl/status/statusor.h"
#include "base/system/scratch.h"
#include "heap/dominators/image_walk.h"
#include "heap/dump_findings.h"
#include "heap/hprof/layout/class_table.h"

namespace weft::hprof {

struct Loader {
  heap::Ref object = 0;
  std::vector<const heap::ClassInfo*> classes;  // The oldest first. Never empty.
  bool owned = false;
  int64_t retained_bytes = 0;
  int64_t references = 0;
  std::vector<heap::Ref> entrances;  // Where the first few of those lead.
};

// Those that can be unloaded, but for the JDK's own for reflection. `left_out` counts any that are
// too many to measure.
std::vector<Loader> LoadersOf(const Outline& outline, const ClassTable& classes,
                              const heap::Image& image, int64_t& left_out);

absl::Status MeasureLoaders(const heap::Image& image, const heap::WalkRequest& roots,
                            Scratch& scratch, std::vector<Loader>& loaders);

// The largest first. The walk must have kept the path to each loader.
std::vector<StrayLoaders> StrayAmong(const std::vector<Loader>& loaders, const heap::Image& image,
                                     const heap::ImageWalk& walk);

}  // namespace weft::hprof

#endif  // WEFT_HEAP_HPROF_LOADERS_H_
