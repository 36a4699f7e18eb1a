#include "analysis/check/symbolic/state/state.h"

#include <gmock/gmock.h>

#include "analysis/check/symbolic/state/comparisons.h"
#include "analysis/check/symbolic/state/ownership.h"

namespace weft::check {
namespace {

State WithOneLocal(const Node& value) {
  State state(classfile::Code{.max_locals = 1});
  state.frame.slots[0] = state.heap.Add(value);
  return state;
}

TEST(Comparisons, NarrowBoundsAndRefuseWhatContradictsThem) {
  Heap heap;
  const NodeId value = heap.Add(Node::Between(0, 10));
  ASSERT_TRUE(AssumeLess(heap, value, heap.Add(Node::Number(3)), true));
  EXPECT_EQ(heap[value].high, 2);
  EXPECT_FALSE(AssumeEqual(heap, value, heap.Add(Node::Number(5)), true));
}

TEST(State, MergingCoversBothAndWideningEnds) {
  State state = WithOneLocal(Node::Number(1));
  EXPECT_TRUE(Merge(state, WithOneLocal(Node::Number(4)), false));
  EXPECT_EQ(state.heap[state.frame.slots[0]], Node::Between(1, 4));
  EXPECT_FALSE(Merge(state, WithOneLocal(Node::Number(2)), false));
  EXPECT_TRUE(Merge(state, WithOneLocal(Node::Number(5)), true));
  EXPECT_EQ(state.heap[state.frame.slots[0]].high, Node::kMost);
}

TEST(Ownership, ACollectionKeepsTheNewestObjectOfEachCall) {
  Heap heap;
  const NodeId list = heap.Add(Node::Made("java/util/ArrayList"));
  const NodeId first = heap.Add(Node::Made("a/File"));
  const NodeId second = heap.Add(Node::Made("a/File"));
  Enlist(heap, list, first, {1, 1});
  Enlist(heap, list, second, {1, 1});
  EXPECT_FALSE(heap[first].Is(kLocal));
  EXPECT_TRUE(heap[second].Is(kLocal));
  Release(heap, list);
  EXPECT_FALSE(heap[second].Is(kLocal));
}

}  // namespace
}  // namespace weft::check
