#ifndef WEFT_HEAP_HPROF_LAYOUT_SIZES_H_
#define WEFT_HEAP_HPROF_LAYOUT_SIZES_H_

// The sizes that objects had in the JVM, which a dump does not state.
//
// `Unsafe`'s constants give the sizes of a header and a reference, and fields are packed as HotSpot
// packs them. That leaves out what the JVM adds to the JDK's classes: fields of its own, and
// padding against contention. But ids are addresses, and the collection before a dump pushes most
// objects together. So where the objects around one leave no room between them, its size is the
// distance to the next.

#include <cstdint>

#include "heap/dominators/image.h"
#include "heap/hprof/layout/class_table.h"
#include "heap/hprof/records/outline.h"

namespace weft::hprof {

struct SizeFacts {
  bool assumed = false;  // The dump lacks `Unsafe`, so the JVM's usual settings are taken.
  // Objects that may be larger than is said, since no distance showed their size.
  int64_t unmeasured_objects = 0;
};

SizeFacts SetSizes(const Outline& outline, const ClassTable& classes, heap::Image& image);

}  // namespace weft::hprof

#endif  // WEFT_HEAP_HPROF_LAYOUT_SIZES_H_
