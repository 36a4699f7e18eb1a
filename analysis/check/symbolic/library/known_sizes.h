#ifndef WEFT_ANALYSIS_CHECK_SYMBOLIC_LIBRARY_KNOWN_SIZES_H_
#define WEFT_ANALYSIS_CHECK_SYMBOLIC_LIBRARY_KNOWN_SIZES_H_

#include "analysis/check/symbolic/run.h"

namespace weft::check {

// The number of elements in the collection or stream that a call of the JDK makes from others, such
// as a copy, a wrapper or a pipeline's next stage; or `kNoNode`. Ask before the arguments escape.
NodeId SizeOfResult(const Hierarchy& hierarchy, Heap& heap, const Invocation& call);

}  // namespace weft::check

#endif  // WEFT_ANALYSIS_CHECK_SYMBOLIC_LIBRARY_KNOWN_SIZES_H_
