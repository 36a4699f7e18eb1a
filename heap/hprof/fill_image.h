#ifndef WEFT_HEAP_HPROF_FILL_IMAGE_H_
#define WEFT_HEAP_HPROF_FILL_IMAGE_H_

#include <functional>

#include "absl/status/status.h"
#include "base/system/mapped_file.h"
#include "base/system/scratch.h"
#include "heap/dominators/image.h"
#include "heap/hprof/layout/class_table.h"
#include "heap/hprof/records/outline.h"

namespace weft::hprof {

// Gives each object its record, in two readings: one for the lengths and one for the words.
absl::Status FillImage(const MappedFile& file, const Outline& outline, const ClassTable& classes,
                       Scratch& scratch, const std::function<void(double)>& progress,
                       heap::Image& image);

}  // namespace weft::hprof

#endif  // WEFT_HEAP_HPROF_FILL_IMAGE_H_
