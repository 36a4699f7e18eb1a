#ifndef WEFT_ANALYSIS_CHECK_LEAKS_HASH_KEYS_H_
#define WEFT_ANALYSIS_CHECK_LEAKS_HASH_KEYS_H_

#include <vector>

#include "analysis/check/leaks/leak.h"
#include "analysis/check/survey/survey.h"

namespace weft::check {

// The lines of one method that give a hash table a key which it cannot find again.
void FindUnhashedKeys(Survey& survey, MethodId method, std::vector<Leak>& leaks);

}  // namespace weft::check

#endif  // WEFT_ANALYSIS_CHECK_LEAKS_HASH_KEYS_H_
