#ifndef WEFT_ANALYSIS_CHECK_LEAKS_THREAD_LOCALS_H_
#define WEFT_ANALYSIS_CHECK_LEAKS_THREAD_LOCALS_H_

#include <span>
#include <vector>

#include "analysis/check/leaks/leak.h"
#include "analysis/check/leaks/roots.h"

namespace weft::check {

// The lines that set a thread local on a pool's thread, where the task never removes it.
std::vector<Leak> FindKeptThreadLocals(Survey& survey, std::span<const Root> roots,
                                       std::vector<MethodId>& skipped);

}  // namespace weft::check

#endif  // WEFT_ANALYSIS_CHECK_LEAKS_THREAD_LOCALS_H_
