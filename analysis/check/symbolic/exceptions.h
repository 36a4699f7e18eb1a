#ifndef WEFT_ANALYSIS_CHECK_SYMBOLIC_EXCEPTIONS_H_
#define WEFT_ANALYSIS_CHECK_SYMBOLIC_EXCEPTIONS_H_

#include "analysis/check/symbolic/run.h"

namespace weft::check {

// What the call at `place` may throw, of those exceptions that could make a difference.
TypeList ExceptionsOf(const Run& run, const Heap& heap, Place place, const Invocation& call);

}  // namespace weft::check

#endif  // WEFT_ANALYSIS_CHECK_SYMBOLIC_EXCEPTIONS_H_
