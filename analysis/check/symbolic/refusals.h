#ifndef WEFT_ANALYSIS_CHECK_SYMBOLIC_REFUSALS_H_
#define WEFT_ANALYSIS_CHECK_SYMBOLIC_REFUSALS_H_

#include <vector>

#include "analysis/check/symbolic/run.h"

namespace weft::check {

// The `must_refuse` clauses that a method breaks, by implementing a check that lets all pass.
std::vector<Verdict> FailuresToRefuse(const World& world, MethodId method);

}  // namespace weft::check

#endif  // WEFT_ANALYSIS_CHECK_SYMBOLIC_REFUSALS_H_
