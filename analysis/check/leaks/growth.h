#ifndef WEFT_ANALYSIS_CHECK_LEAKS_GROWTH_H_
#define WEFT_ANALYSIS_CHECK_LEAKS_GROWTH_H_

#include <span>
#include <vector>

#include "analysis/check/leaks/leak.h"
#include "analysis/check/leaks/roots.h"

namespace weft::check {

// The lines that add, from repeated code, to a lasting collection which nothing removes from.
std::vector<Leak> FindGrowth(Survey& survey, std::span<const Root> roots,
                             std::vector<MethodId>& skipped);

// The lines of one method that put in a weak map a value which holds its own key.
void FindPinnedKeys(Survey& survey, MethodId method, std::vector<Leak>& leaks);

}  // namespace weft::check

#endif  // WEFT_ANALYSIS_CHECK_LEAKS_GROWTH_H_
