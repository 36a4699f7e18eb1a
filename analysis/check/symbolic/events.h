#ifndef WEFT_ANALYSIS_CHECK_SYMBOLIC_EVENTS_H_
#define WEFT_ANALYSIS_CHECK_SYMBOLIC_EVENTS_H_

#include <vector>

#include "analysis/check/symbolic/run.h"

// What the rules check and do around a call, and when an object is dropped.
namespace weft::check {

// Fills `call.matches`, judges their checks and applies their `before`.
void BeforeCall(Run& run, State& state, Invocation& call);

// After a normal return. A path splits where the rules depend on a result that is unknown.
void AfterCall(Run& run, Outcome outcome, std::vector<Outcome>& outcomes);

// After an exception, nobody can say whether the call had its effect.
void AfterThrow(Run& run, State& state, const Invocation& call);

// Compacts the state, and judges the flags that it loses at `place`.
void DropUnreached(Run& run, State& state, Place place);

}  // namespace weft::check

#endif  // WEFT_ANALYSIS_CHECK_SYMBOLIC_EVENTS_H_
