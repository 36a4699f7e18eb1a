#ifndef WEFT_ANALYSIS_CHECK_SYMBOLIC_LIBRARY_REPEATED_QUERIES_H_
#define WEFT_ANALYSIS_CHECK_SYMBOLIC_LIBRARY_REPEATED_QUERIES_H_

#include "analysis/check/symbolic/run.h"

// `if (find(id).isPresent()) find(id).get()` makes two optionals, and expects them to be alike.
namespace weft::check {

// What the same call, with the same arguments, last returned on this path; or `kNoNode`.
NodeId EarlierOptional(const Heap& heap, const Invocation& call);

// Keeps the result of a call that has returned, if it is such a query.
void RememberOptional(Heap& heap, const Invocation& call);

}  // namespace weft::check

#endif  // WEFT_ANALYSIS_CHECK_SYMBOLIC_LIBRARY_REPEATED_QUERIES_H_
