#ifndef WEFT_ANALYSIS_CHECK_SYMBOLIC_CALLS_H_
#define WEFT_ANALYSIS_CHECK_SYMBOLIC_CALLS_H_

#include "analysis/check/symbolic/run.h"

namespace weft::check {

// Does the call at `place`, with its events. False if the stack lacks its operands.
bool Invoke(Run& run, State state, Place place, Successors& successors);

}  // namespace weft::check

#endif  // WEFT_ANALYSIS_CHECK_SYMBOLIC_CALLS_H_
