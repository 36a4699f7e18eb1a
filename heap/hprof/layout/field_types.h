#ifndef WEFT_HEAP_HPROF_LAYOUT_FIELD_TYPES_H_
#define WEFT_HEAP_HPROF_LAYOUT_FIELD_TYPES_H_

#include <deque>
#include <string>

#include "heap/dominators/image.h"

namespace weft::hprof {

// A walk tells a structure's links from its contents by the types of fields, which a dump does not
// have. So each field is given the common superclass of what a sample of its objects have in it.
// Returns the text of the new descriptors, which must be kept.
std::deque<std::string> InferFieldTypes(heap::Image& image);

}  // namespace weft::hprof

#endif  // WEFT_HEAP_HPROF_LAYOUT_FIELD_TYPES_H_
