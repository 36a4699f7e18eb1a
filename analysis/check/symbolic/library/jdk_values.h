#ifndef WEFT_ANALYSIS_CHECK_SYMBOLIC_LIBRARY_JDK_VALUES_H_
#define WEFT_ANALYSIS_CHECK_SYMBOLIC_LIBRARY_JDK_VALUES_H_

#include "analysis/check/symbolic/run.h"

// What the JDK's methods make of texts, numbers and arrays.
namespace weft::check {

// Sets `call.result` and returns true, if the callee is one of those. It then keeps no argument.
bool ComputeJdkValue(Run& run, Heap& heap, Invocation& call);

// For an `invokedynamic` that joins strings.
NodeId Concatenate(Run& run, Heap& heap, Place place, std::span<const NodeId> parts);

}  // namespace weft::check

#endif  // WEFT_ANALYSIS_CHECK_SYMBOLIC_LIBRARY_JDK_VALUES_H_
