#ifndef WEFT_ANALYSIS_BOUNDS_STATED_BOUNDS_H_
#define WEFT_ANALYSIS_BOUNDS_STATED_BOUNDS_H_

#include <optional>
#include <vector>

#include "analysis/bounds/summary.h"
#include "analysis/bounds/terms.h"
#include "classfile/class_file.h"
#include "specs/bound.h"

namespace weft::bounds {

// One of `method`'s checks as a bound. Empty if a walk of the heap could not find its collection.
std::optional<Bound> StatedBound(const classfile::ClassFile& file, const classfile::Member& method,
                                 const Terms& terms, const SizeCheck& check);

// Removes each bound without a limit whose structure has one with a limit. Only that can be
// refuted.
void DropVagueBounds(std::vector<Bound>& bounds);

}  // namespace weft::bounds

#endif  // WEFT_ANALYSIS_BOUNDS_STATED_BOUNDS_H_
