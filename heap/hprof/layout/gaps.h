#ifndef WEFT_HEAP_HPROF_LAYOUT_GAPS_H_
#define WEFT_HEAP_HPROF_LAYOUT_GAPS_H_

#include <cstdint>
#include <utility>
#include <vector>

#include "heap/dominators/image.h"
#include "heap/hprof/records/object_ids.h"

// An object's gap is the distance from its address to the next object's. It is never less than the
// object's size, and is more only where the dump leaves something out.
namespace weft::hprof {

inline constexpr int64_t kNoGap = INT32_MAX;

struct Gaps {
  // By class.
  std::vector<int64_t> least;
  std::vector<int64_t> objects;
  std::vector<std::pair<heap::Ref, int64_t>> of_varying;  // For each object whose `Layout::varies`.
};

Gaps MeasureGaps(const ObjectIds& ids, const heap::Image& image);

// For each class whose least gap is not its size in `image`: whether an object has that gap where
// the heap is packed, with no room between the objects before it or between those after it.
std::vector<bool> SeenPacked(const ObjectIds& ids, const heap::Image& image, const Gaps& gaps);

}  // namespace weft::hprof

#endif  // WEFT_HEAP_HPROF_LAYOUT_GAPS_H_
