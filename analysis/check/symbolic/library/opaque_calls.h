#ifndef WEFT_ANALYSIS_CHECK_SYMBOLIC_LIBRARY_OPAQUE_CALLS_H_
#define WEFT_ANALYSIS_CHECK_SYMBOLIC_LIBRARY_OPAQUE_CALLS_H_

#include <vector>

#include "analysis/check/symbolic/run.h"

namespace weft::check {

// Does a call without stepping into it: by what is known of the JDK, or else by assuming that it
// may do anything with what it is given. There is no outcome if it cannot return.
void PassOver(Run& run, Outcome before, std::vector<Outcome>& outcomes);

// By its model, or else by its name.
bool MayWriteToArrays(const Callee& callee);

}  // namespace weft::check

#endif  // WEFT_ANALYSIS_CHECK_SYMBOLIC_LIBRARY_OPAQUE_CALLS_H_
