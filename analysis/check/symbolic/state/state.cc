#include "analysis/check/symbolic/state/state.h"

#include <algorithm>
#include <numeric>
#include <optional>
#include <utility>

#include "absl/container/inlined_vector.h"

namespace weft::check {
namespace {

// Past these numbers of states, first values and then flags stop setting paths apart.
constexpr size_t kMostByValues = 12;
constexpr size_t kMostByFlags = 24;

using Ids = absl::InlinedVector<NodeId, 128>;

Node Join(const Node& a, const Node& b, bool widen) {
  if (a == b) return a;
  // Null says nothing of type or contents.
  if (a.null == Tri::kYes || b.null == Tri::kYes) {
    Node other = a.null == Tri::kYes ? b : a;
    if (a.null != b.null) other.null = Tri::kMaybe;
    other.text = {};
    other.Drop(kEnum | kReal | kPrefix);
    other.inputs = a.inputs | b.inputs;
    return other;
  }
  Node joined = a;
  joined.low = std::min(a.low, b.low);
  joined.high = std::max(a.high, b.high);
  if (widen && b.low < a.low) joined.low = b.low >= 0 ? 0 : Node::kLeast;
  if (widen && b.high > a.high) joined.high = b.high <= 1 ? 1 : Node::kMost;
  joined.traits = (a.traits & b.traits) | ((a.traits | b.traits) & kVague);
  if (a.text != b.text || b.text.data() == nullptr || a.Is(kPrefix) != b.Is(kPrefix)) {
    joined.text = {};
    joined.Drop(kEnum | kReal | kPrefix);
  }
  if (a.type != b.type) {
    joined.type = {};
    joined.Drop(kExact);
  }
  if (a.null != b.null) joined.null = Tri::kMaybe;
  if (a.origin != b.origin) joined.origin = {};
  joined.was &= b.was;
  joined.inputs |= b.inputs;
  return joined;
}

// Whether a node without this edge would be taken for one of which the fact is false.
bool IsMissed(Key key) { return key.kind() >= Key::kViewOf && key.kind() <= Key::kAsked; }

// Builds the heap whose nodes are the pairs of nodes that the same way leads to in two heaps.
class Product {
 public:
  Product(const Heap& a, const Heap& b, bool widen) : a_(a), b_(b), widen_(widen) {
    heap_.nodes.reserve(a.nodes.size() + 8);
    heap_.edges.reserve(a.edges.size() + 4);
    latest_[kStatics] = kStatics;
  }

  NodeId Pair(NodeId a, NodeId b) {
    if (a == kNoNode || b == kNoNode) return kNoNode;
    if (latest_[a] != kNoNode) {
      const auto found = std::ranges::find(pairs_, std::pair(a, b));
      if (found != pairs_.end()) return found - pairs_.begin();
    }
    pairs_.emplace_back(a, b);
    ++uses_a_[a];
    ++uses_b_[b];
    return latest_[a] = heap_.Add(Join(a_[a], b_[b], widen_));
  }

  Heap Finish() && {
    for (NodeId id = kStatics; id < pairs_.size(); ++id) Follow(id);
    // Where the paths disagree on aliases, one object has two nodes, and neither can be trusted.
    for (NodeId id = kStatics; id < pairs_.size(); ++id) {
      if (uses_a_[pairs_[id].first] <= 1 && uses_b_[pairs_[id].second] <= 1) continue;
      for (const Edge& edge : heap_.EdgesOf(id)) {
        if (edge.key.kind() == Key::kRecord) heap_[edge.to].Drop(kLocal);
      }
      if (heap_.Erase(id, Key::kFlag) > 0) heap_[id].traits |= kVague;
      if (heap_[id].IsArray()) heap_[id].Drop(kBlank | kHardCoded | kFresh);
    }
    return std::move(heap_);
  }

 private:
  void Follow(NodeId id) {
    const std::span<const Edge> left = a_.EdgesOf(pairs_[id].first);
    const std::span<const Edge> right = b_.EdgesOf(pairs_[id].second);
    auto l = left.begin();
    auto r = right.begin();
    while (l != left.end() || r != right.end()) {
      if (l != left.end() && r != right.end() && l->key == r->key) {
        const NodeId to = Pair(l->to, r->to);
        heap_.edges.push_back({id, to, l->key});
        ++l, ++r;
        continue;
      }
      const bool from_left = r == right.end() || (l != left.end() && l->key < r->key);
      const Edge& lost = from_left ? *l++ : *r++;
      const Heap& side = from_left ? a_ : b_;
      const auto missed = [](const Edge& edge) { return IsMissed(edge.key); };
      if (missed(lost) ||
          (lost.key.Holds() && std::ranges::any_of(side.EdgesOf(lost.to), missed))) {
        heap_[id].traits |= kVague;
      }
    }
  }

  const Heap& a_;
  const Heap& b_;
  const bool widen_;
  Heap heap_;
  absl::InlinedVector<std::pair<NodeId, NodeId>, 64> pairs_ = {{kNoNode, kNoNode},
                                                               {kStatics, kStatics}};
  Ids latest_ = Ids(a_.nodes.size());
  Ids uses_a_ = Ids(a_.nodes.size());
  Ids uses_b_ = Ids(b_.nodes.size());
};

uint64_t Mix(uint64_t hash, uint64_t value) {
  hash = (hash ^ value) * 0x9E3779B97F4A7C15;
  return hash ^ hash >> 29;
}

uint64_t HashOfContents(const Node& node) {
  return Mix(node.IsNumber() ? node.low : -7, std::hash<std::string_view>()(node.text));
}

// Hashes each fact that sets paths apart with the way that leads to it, in no order.
class Signer {
 public:
  Signer(const Heap& heap, const RuleBook& rules, Partition::Detail detail)
      : heap_(heap), rules_(rules), detail_(detail), ways_(heap.nodes.size()) {}

  void Reach(NodeId id, uint64_t way) {
    if (id == kNoNode) return;
    const Node& node = heap_[id];
    if (node.Is(kAddress)) flags += Mix(way, node.low);
    if (detail_ == Partition::Detail::kValues) {
      const bool computed = node.type.empty() && !(node.IsNumber() && node.made_at);
      if (node.Is(kHardCoded | kRandom) && !node.Is(kBlank) && !computed) {
        values += Mix(way + (node.traits & kRandom) + node.was, HashOfContents(node));
      }
    }
    const bool first = ways_[id] == 0;
    if (first) ways_[id] = way;
    for (const Edge& edge : heap_.EdgesOf(id)) {
      const uint64_t further = Mix(way, edge.key.bits());
      if (edge.key.kind() == Key::kRecord) {
        Record(edge.to, further);
      } else if (edge.key.kind() == Key::kMark || edge.key.kind() == Key::kPending) {
        flags += Mix(further, HashOfContents(heap_[edge.to]) + (heap_[edge.to].null == Tri::kYes));
      } else if (first && edge.key.Holds()) {
        Reach(edge.to, further);
      }
    }
  }

  uint64_t flags = 0;
  uint64_t values = 0;

 private:
  void Record(NodeId id, uint64_t way) {
    const bool first = ways_[id] == 0;
    if (first) ways_[id] = way;
    for (const Edge& edge : heap_.EdgesOf(id)) {
      const uint64_t further = Mix(Mix(way, ways_[id]), edge.key.bits() + heap_[id].Is(kLocal));
      if (edge.key.kind() == Key::kWaiting ||
          rules_[edge.key.rule()].flags[edge.key.flag()].type == guards::Flag::Type::kLink) {
        if (first) Record(edge.to, further);
      } else if (!rules_.IsCounter(edge.key.rule(), edge.key.flag())) {
        flags += Mix(further, HashOfContents(heap_[edge.to]));
      }
    }
  }

  const Heap& heap_;
  const RuleBook& rules_;
  const Partition::Detail detail_;
  absl::InlinedVector<uint64_t, 128> ways_;
};

}  // namespace

void Compact(State& state, absl::FunctionRef<void(NodeId, RuleId)> dropped) {
  const Heap& old = state.heap;
  Ids renamed(old.nodes.size());
  Ids order = {kNoNode, kStatics};
  renamed[kStatics] = kStatics;
  const auto rename = [&](NodeId id) {
    if (id != kNoNode && renamed[id] == kNoNode) {
      renamed[id] = order.size();
      order.push_back(id);
    }
    return renamed[id];
  };
  for (NodeId& slot : state.callers) slot = rename(slot);
  for (NodeId& slot : state.frame.Used()) slot = rename(slot);
  state.result = rename(state.result);
  // Where each node's edges start.
  Ids starts(old.nodes.size() + 1);
  for (const Edge& edge : old.edges) ++starts[edge.from + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  // A field that nothing is known of, and that no slot holds, can be read afresh.
  const auto says_nothing = [&](const Edge& edge) {
    const Node& to = old[edge.to];
    const bool is_read = edge.key.kind() == Key::kField || edge.key.kind() == Key::kFinal ||
                         edge.key.kind() == Key::kAnswer;
    const bool is_open = to.type.empty() ? to.low == Node::kLeast ? to.high == Node::kMost
                                                                  : to.low == 0 && to.high == 1
                                         : to.null == Tri::kMaybe;
    return is_read && is_open && to.traits == 0 && to.inputs == 0 && to.was == 0 && !to.origin &&
           to.null != Tri::kYes && renamed[edge.to] == kNoNode &&
           starts[edge.to] == starts[edge.to + 1];
  };
  std::vector<Edge> edges;
  edges.reserve(old.edges.size() + 4);
  for (NodeId id = kStatics; id < order.size(); ++id) {
    for (size_t at = starts[order[id]]; at < starts[order[id] + 1]; ++at) {
      const Edge& edge = old.edges[at];
      if (!says_nothing(edge)) edges.push_back({id, rename(edge.to), edge.key});
    }
  }
  NodeId last = kNoNode;
  for (const Edge& edge : old.edges) {
    if (edge.key.kind() != Key::kFlag || renamed[edge.from] != kNoNode) continue;
    if (std::exchange(last, edge.from) != edge.from) dropped(edge.from, edge.key.rule());
  }
  std::vector<Node> nodes;
  nodes.reserve(order.size() + 8);
  for (const NodeId id : order) nodes.push_back(old[id]);
  nodes[kNoNode] = nodes[kStatics] = {};
  state.heap.nodes = std::move(nodes);
  state.heap.edges = std::move(edges);
}

bool Merge(State& into, const State& other, bool widen) {
  bool changed = into.exceptional && !other.exceptional;
  if (changed) {
    into.exceptional = false;
    into.trail = other.trail;
  }
  Product product(into.heap, other.heap, widen);
  const auto pair = [&](NodeId& mine, NodeId theirs) {
    const NodeId joined = product.Pair(mine, theirs);
    changed |= std::exchange(mine, joined) != joined;
  };
  for (size_t i = 0; i < into.callers.size(); ++i) pair(into.callers[i], other.callers[i]);
  for (size_t i = 0; i < into.frame.top; ++i) pair(into.frame.slots[i], other.frame.slots[i]);
  pair(into.result, other.result);
  Heap joined = std::move(product).Finish();
  changed = changed || joined != into.heap;
  into.heap = std::move(joined);
  return changed;
}

bool Partition::Add(State state, const RuleBook& rules, Detail detail, bool widen) {
  Signer signer(state.heap, rules, detail);
  uint64_t way = 1;
  for (const NodeId slot : state.callers) signer.Reach(slot, ++way);
  for (const NodeId slot : state.frame.Used()) signer.Reach(slot, ++way);
  signer.Reach(state.result, ++way);
  signer.Reach(kStatics, 1);

  Entry* alike = nullptr;
  Entry* same = nullptr;
  for (Entry& entry : entries) {
    if (entry.flags != signer.flags) continue;
    alike = &entry;
    if (entry.values == signer.values) same = &entry;
  }
  if (same == nullptr && entries.size() >= kMostByValues) same = alike;
  if (same == nullptr && entries.size() >= kMostByFlags) same = &entries.back();
  if (same == nullptr) {
    entries.push_back({std::move(state), signer.flags, signer.values});
    return true;
  }
  const bool changed = Merge(same->state, state, widen);
  same->stale |= changed;
  return changed;
}

}  // namespace weft::check
