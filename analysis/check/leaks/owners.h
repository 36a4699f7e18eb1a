#ifndef WEFT_ANALYSIS_CHECK_LEAKS_OWNERS_H_
#define WEFT_ANALYSIS_CHECK_LEAKS_OWNERS_H_

#include <utility>
#include <vector>

#include "analysis/check/leaks/leak.h"
#include "analysis/check/survey/survey.h"

namespace weft::check {

// The class's own `close()`, or its like by name; or `kNone`.
MethodId CloserOf(const Survey& survey, const ClassInfo& owner);

// The resources that a method makes and puts away, and that nothing closes: in a collection of its
// own or, if its class has a `closer`, in a field. Each comes with the guard that it breaks.
void FindShelvedResources(Survey& survey, MethodId method, MethodId closer,
                          std::vector<std::pair<RuleId, Leak>>& leaks);

}  // namespace weft::check

#endif  // WEFT_ANALYSIS_CHECK_LEAKS_OWNERS_H_
