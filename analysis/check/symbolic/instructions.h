#ifndef WEFT_ANALYSIS_CHECK_SYMBOLIC_INSTRUCTIONS_H_
#define WEFT_ANALYSIS_CHECK_SYMBOLIC_INSTRUCTIONS_H_

#include "analysis/check/symbolic/run.h"

// What instructions other than calls do to a state.
namespace weft::check {

// False if the code breaks its own limits.
bool Execute(Run& run, State& state, Place place);

// For a read of a field whose values the goal gives: a state for each, in which the field has it.
// Otherwise none.
std::vector<State> SplitOnField(Run& run, const State& state, Place place);

// Adds what taking `edge` out of a branch or a switch says of its operands, which are still on the
// stack. False if it cannot be taken.
bool AssumeEdge(const classfile::Code& code, size_t index, int edge, State& state);

// What the instruction at `place` pushes, which is a constant.
Node LiteralAt(const Codebase& code, Place place);

// A value whose contents come from those of `sources` alone.
Node Derived(const Run& run, const Heap& heap, Node value, std::span<const NodeId> sources);

}  // namespace weft::check

#endif  // WEFT_ANALYSIS_CHECK_SYMBOLIC_INSTRUCTIONS_H_
