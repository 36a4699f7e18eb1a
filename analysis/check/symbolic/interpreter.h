#ifndef WEFT_ANALYSIS_CHECK_SYMBOLIC_INTERPRETER_H_
#define WEFT_ANALYSIS_CHECK_SYMBOLIC_INTERPRETER_H_

#include <span>

#include "analysis/check/symbolic/run.h"

namespace weft::check {

// Follows every path through a method, from `state` with the given operands. The states that leave
// it have an empty frame, and the value or the exception as their `result`. A failure is left in
// `run.status`.
Successors Interpret(Run& run, Run::Frame frame, State state, NodeId receiver,
                     std::span<const NodeId> arguments);

// The same for the root, whose inputs are unknown and whose objects are all dropped in the end.
// Returns what it stored in the goal's watched field.
std::vector<Stored> InterpretRoot(Run& run, MethodId root);

// Whether an exception at `place` could lead to a check, or lose an object that has an `at_end`.
bool MayMatter(const Run& run, const State& state, Place place);

}  // namespace weft::check

#endif  // WEFT_ANALYSIS_CHECK_SYMBOLIC_INTERPRETER_H_
