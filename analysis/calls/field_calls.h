#ifndef WEFT_ANALYSIS_CALLS_FIELD_CALLS_H_
#define WEFT_ANALYSIS_CALLS_FIELD_CALLS_H_

#include <vector>

#include "analysis/site.h"
#include "classfile/class_file.h"
#include "specs/models/models.h"

namespace weft {

// The lines of `classes` that may add to the object in a field of any type, or remove from it,
// sorted. Those that the sorted `uses` already give are left out.
std::vector<FieldCall> FindFieldCalls(const std::vector<const classfile::ClassFile*>& classes,
                                      const std::vector<FieldUse>& uses, const Models& models = {});

}  // namespace weft

#endif  // WEFT_ANALYSIS_CALLS_FIELD_CALLS_H_
