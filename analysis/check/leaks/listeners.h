#ifndef WEFT_ANALYSIS_CHECK_LEAKS_LISTENERS_H_
#define WEFT_ANALYSIS_CHECK_LEAKS_LISTENERS_H_

#include <vector>

#include "analysis/check/leaks/leak.h"
#include "analysis/check/survey/survey.h"

namespace weft::check {

// The lines at which an object of the `closer`'s class registers with something that is not its
// own, where the class never takes that back.
void FindKeptListeners(Survey& survey, MethodId closer, std::vector<Leak>& leaks);

}  // namespace weft::check

#endif  // WEFT_ANALYSIS_CHECK_LEAKS_LISTENERS_H_
