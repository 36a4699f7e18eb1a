#ifndef WEFT_ANALYSIS_CHECK_SYMBOLIC_LIBRARY_COLLECTIONS_H_
#define WEFT_ANALYSIS_CHECK_SYMBOLIC_LIBRARY_COLLECTIONS_H_

#include "analysis/check/symbolic/run.h"

namespace weft::check {

// Does to the receiver's length and entries what a collection's method does. Returns whether
// nothing is left to do.
bool CallCollection(const Run& run, Heap& heap, Invocation& call);

// Gives the result of a call that makes a view of a collection what it has from that collection.
void NoteView(const Run& run, Heap& heap, const Invocation& call);

}  // namespace weft::check

#endif  // WEFT_ANALYSIS_CHECK_SYMBOLIC_LIBRARY_COLLECTIONS_H_
