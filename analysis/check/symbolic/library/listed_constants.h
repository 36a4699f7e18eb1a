#ifndef WEFT_ANALYSIS_CHECK_SYMBOLIC_LIBRARY_LISTED_CONSTANTS_H_
#define WEFT_ANALYSIS_CHECK_SYMBOLIC_LIBRARY_LISTED_CONSTANTS_H_

#include <vector>

#include "analysis/check/symbolic/run.h"

// Constants in the collections that `List.of`, `Map.of` and their like make.
namespace weft::check {

// Gives the result of such a call of the JDK its elements, or an iterator those of its collection.
void NoteElements(Heap& heap, const Invocation& call);

// The constants that the call may return, if it is an iterator's `next()`.
std::vector<NodeId> NextConstants(const Heap& heap, const Invocation& call);

}  // namespace weft::check

#endif  // WEFT_ANALYSIS_CHECK_SYMBOLIC_LIBRARY_LISTED_CONSTANTS_H_
