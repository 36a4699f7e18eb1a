#ifndef WEFT_ANALYSIS_CHECK_LEAKS_LOCKS_H_
#define WEFT_ANALYSIS_CHECK_LEAKS_LOCKS_H_

#include <vector>

#include "analysis/check/leaks/leak.h"
#include "analysis/check/survey/survey.h"

namespace weft::check {

// The lines of one method that take a lock which some path leaves held.
void FindUnreleasedLocks(Survey& survey, MethodId method, std::vector<Leak>& leaks);

}  // namespace weft::check

#endif  // WEFT_ANALYSIS_CHECK_LEAKS_LOCKS_H_
