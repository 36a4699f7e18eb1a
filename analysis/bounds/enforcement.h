#ifndef WEFT_ANALYSIS_BOUNDS_ENFORCEMENT_H_
#define WEFT_ANALYSIS_BOUNDS_ENFORCEMENT_H_

#include <cstdint>

#include "analysis/bounds/summary.h"
#include "analysis/bounds/terms.h"
#include "classfile/code.h"

namespace weft::bounds {

// Whether the branch at `index` keeps its collection to its limit: being full leads to a removal,
// or away from an add. Draws on `budget`.
bool Enforces(const classfile::Code& code, uint16_t index, const SizeBranch& branch,
              const Effects& effects, const Terms& terms, int64_t& budget);

}  // namespace weft::bounds

#endif  // WEFT_ANALYSIS_BOUNDS_ENFORCEMENT_H_
