#ifndef WEFT_ANALYSIS_CHECK_SYMBOLIC_STATE_COMPARISONS_H_
#define WEFT_ANALYSIS_CHECK_SYMBOLIC_STATE_COMPARISONS_H_

#include "analysis/check/symbolic/state/heap.h"

// What a heap says of how two values compare, and what a branch adds to that.
namespace weft::check {

Tri IsLess(const Node& a, const Node& b);
// Texts are equal by content.
Tri AreEqual(const Node& a, const Node& b);

// These also know what was assumed.
Tri IsLess(const Heap& heap, NodeId a, NodeId b);
Tri AreEqual(const Heap& heap, NodeId a, NodeId b);

// Each returns false if the path is impossible.
bool AssumeLess(Heap& heap, NodeId a, NodeId b, bool holds);
bool AssumeEqual(Heap& heap, NodeId a, NodeId b, bool holds);
bool AssumeNull(Heap& heap, NodeId id, bool holds);
bool AssumeTrue(Heap& heap, NodeId id, bool holds);

// The bounds of `a + b` and `-a`, in a world without overflow.
Node Sum(const Node& a, const Node& b);
Node Negation(const Node& a);

// The length of an array, a string or a collection, or `kNoNode` if nothing is known of it.
NodeId KnownLength(Heap& heap, NodeId id);
// The same, but the length is given a node from now on.
NodeId LengthOf(Heap& heap, NodeId id);

}  // namespace weft::check

#endif  // WEFT_ANALYSIS_CHECK_SYMBOLIC_STATE_COMPARISONS_H_
