#ifndef WEFT_ANALYSIS_CHECK_LEAKS_OWNERS_H_
#define WEFT_ANALYSIS_CHECK_LEAKS_OWNERS_H_

#include <utility>
#include <vector>

#include "analysis/check/leaks/leak.h"
#include "analysis/check/leaks/survey.h"

namespace weft::check {

// The class's own `close()`, or its like by name; or `kNone`.
MethodId CloserOf(const Survey& survey, const ClassInfo& owner);

// The resources that a class makes and keeps in a field, and that nothing closes although the class
// has a `closer`. Each comes with the guard that it breaks.
void FindForgottenFields(Survey& survey, MethodId closer,
                         std::vector<std::pair<RuleId, Leak>>& leaks);

}  // namespace weft::check

#endif  // WEFT_ANALYSIS_CHECK_LEAKS_OWNERS_H_
