#include "analysis/check/symbolic/state/comparisons.h"

#include <algorithm>
#include <utility>

namespace weft::check {
namespace {

// A node remembers each constant that it differs from, and the last other value.
Key DiffersKey(const Node& other) {
  if (other.IsNumber()) return {Key::kDiffers, "", static_cast<uint64_t>(other.low) + 1};
  return {Key::kDiffers, other.text};
}

bool IsConstant(const Node& node) { return node.IsNumber() || node.text.data() != nullptr; }

bool KnownToDiffer(const Heap& heap, NodeId a, NodeId b) {
  const NodeId other = heap.Get(a, DiffersKey(heap[b]));
  return other == b || (other != kNoNode && IsConstant(heap[b]));
}

int64_t Plus(int64_t a, int64_t b, int64_t unbounded) {
  int64_t sum = 0;
  return a == unbounded || b == unbounded || __builtin_add_overflow(a, b, &sum) ? unbounded : sum;
}

// Some objects come from a factory, and then only their flags say that they are new.
bool IsNew(const Heap& heap, NodeId id) {
  return (heap[id].Is(kLocal) && heap[id].null == Tri::kNo) ||
         std::ranges::any_of(heap.EdgesOf(id), [&](const Edge& edge) {
           return edge.key.kind() == Key::kRecord && heap[edge.to].Is(kLocal);
         });
}

bool IsFromOutside(const Heap& heap, NodeId id) {
  if (heap[id].Is(kLocal)) return false;
  return heap[id].inputs != 0 || std::ranges::any_of(heap.edges, [&](const Edge& edge) {
           return edge.to == id && edge.key.kind() <= Key::kFinal && !heap[edge.from].Is(kLocal);
         });
}

void Exclude(Node& node, const Node& other) {
  if (!other.IsNumber() || node.IsNumber()) return;
  if (node.low == other.low) ++node.low;
  if (node.high == other.low) --node.high;
}

}  // namespace

Tri IsLess(const Node& a, const Node& b) {
  if (a.high < b.low) return Tri::kYes;
  return a.low >= b.high ? Tri::kNo : Tri::kMaybe;
}

Tri AreEqual(const Node& a, const Node& b) {
  if (a.null == Tri::kYes) return b.null;
  if (b.null == Tri::kYes) return a.null;
  if (a.high < b.low || b.high < a.low) return Tri::kNo;
  if (a.IsNumber() && b.IsNumber()) return Tri::kYes;
  if (a.text.data() == nullptr || b.text.data() == nullptr) return Tri::kMaybe;
  return TriOf(a.text == b.text);
}

Tri IsLess(const Heap& heap, NodeId a, NodeId b) {
  if (const Tri known = IsLess(heap[a], heap[b]); known != Tri::kMaybe) return known;
  if (a == kNoNode || b == kNoNode) return Tri::kMaybe;
  if (heap.Get(a, Key::kLess) == b) return Tri::kYes;
  const bool not_less = a == b || heap.Get(a, Key::kNotLess) == b || heap.Get(b, Key::kLess) == a;
  return not_less ? Tri::kNo : Tri::kMaybe;
}

Tri AreEqual(const Heap& heap, NodeId a, NodeId b) {
  if (const Tri known = AreEqual(heap[a], heap[b]); known != Tri::kMaybe) return known;
  if (a == kNoNode || b == kNoNode) return Tri::kMaybe;
  if (a == b || heap.Get(a, Key::kSame) == b || heap.Get(b, Key::kSame) == a) return Tri::kYes;
  if (KnownToDiffer(heap, a, b) || KnownToDiffer(heap, b, a)) return Tri::kNo;
  // An object made here is none that came from outside.
  const auto apart = [&](NodeId made, NodeId other) {
    return IsNew(heap, made) && IsFromOutside(heap, other);
  };
  return apart(a, b) || apart(b, a) ? Tri::kNo : Tri::kMaybe;
}

bool AssumeLess(Heap& heap, NodeId a, NodeId b, bool holds) {
  if (const Tri known = IsLess(heap, a, b); known != Tri::kMaybe) return known == TriOf(holds);
  if (a == kNoNode || b == kNoNode) return true;
  const bool symbolic = !heap[a].IsNumber() && !heap[b].IsNumber();
  Node& small = heap[holds ? a : b];
  Node& large = heap[holds ? b : a];
  const int gap = holds ? 1 : 0;
  small.high = std::min(small.high, Plus(large.high, -gap, Node::kMost));
  large.low = std::max(large.low, Plus(small.low, gap, Node::kLeast));
  if (symbolic) heap.Set(a, holds ? Key::kLess : Key::kNotLess, b);
  return true;
}

bool AssumeEqual(Heap& heap, NodeId a, NodeId b, bool holds) {
  if (const Tri known = AreEqual(heap, a, b); known != Tri::kMaybe) return known == TriOf(holds);
  if (a == kNoNode || b == kNoNode) return true;
  if (IsConstant(heap[a]) || heap[a].null == Tri::kYes) std::swap(a, b);
  if (heap[b].null == Tri::kYes) return AssumeNull(heap, a, holds);
  Node& left = heap[a];
  Node& right = heap[b];
  if (holds) {
    left.low = right.low = std::max(left.low, right.low);
    left.high = right.high = std::min(left.high, right.high);
    if (right.Is(kEnum)) {
      left.text = right.text;
      left.traits |= kEnum;
    } else if (!left.IsNumber()) {
      heap.Set(a, Key::kSame, b);
    }
  } else {
    Exclude(left, right);
    if (AreEqual(left, right) == Tri::kMaybe) heap.Set(a, DiffersKey(right), b);
  }
  return true;
}

bool AssumeNull(Heap& heap, NodeId id, bool holds) {
  if (heap[id].null != Tri::kMaybe) return heap[id].null == TriOf(holds);
  if (id == kNoNode) return true;
  heap[id].null = TriOf(holds);
  if (!holds) return true;
  // What was taken for a new object is none.
  for (const Edge& edge : heap.EdgesOf(id)) {
    if (edge.key.kind() == Key::kRecord) heap[edge.to].Drop(kLocal);
  }
  heap.EraseIf(id, [](const Edge&) { return true; });
  heap[id].Drop(kHardCoded);
  return true;
}

bool AssumeTrue(Heap& heap, NodeId id, bool holds) {
  return AssumeEqual(heap, id, heap.Add(Node::Number(0)), !holds);
}

Node Sum(const Node& a, const Node& b) {
  return Node::Between(Plus(a.low, b.low, Node::kLeast), Plus(a.high, b.high, Node::kMost));
}

Node Negation(const Node& a) {
  const auto negated = [](int64_t bound) {
    if (bound == Node::kLeast) return Node::kMost;
    return bound == Node::kMost ? Node::kLeast : -bound;
  };
  return Node::Between(negated(a.high), negated(a.low));
}

NodeId KnownLength(Heap& heap, NodeId id) {
  const std::string_view text = heap[id].text;
  const auto ascii = [](char c) { return static_cast<signed char>(c) > 0; };
  if (!heap[id].HasText() || !std::ranges::all_of(text, ascii)) {
    return heap.Get(heap.Viewed(id), Key::kLength);
  }
  Node length = Node::Number(std::ssize(text));
  length.traits = kHardCoded;
  return heap.Add(length);
}

NodeId LengthOf(Heap& heap, NodeId id) {
  NodeId length = KnownLength(heap, id);
  if (length != kNoNode) return length;
  Node any = Node::Between(0, Node::kMost);
  any.inputs = heap[id].inputs;
  any.traits = heap[id].traits & kHardCoded;
  length = heap.Add(any);
  heap.Set(heap.Viewed(id), Key::kLength, length);
  return length;
}

}  // namespace weft::check
