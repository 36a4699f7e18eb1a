#include "analysis/check/symbolic/state/ownership.h"

#include <algorithm>

#include "absl/container/inlined_vector.h"

namespace weft::check {
namespace {

using FewIds = absl::InlinedVector<NodeId, 16>;

// A rule that describes a call speaks for the object's own flags, not for those of what it holds.
FewIds Reached(const Heap& heap, NodeId id, const RuleSet& kept) {
  const auto is_kept = [&](const Edge& edge) {
    return edge.key.kind() == Key::kRecord && kept.Has(edge.key.rule()) &&
           (edge.to == heap.Get(id, edge.key) || edge.from == heap.Viewed(id));
  };
  FewIds ids = {id};
  for (size_t i = 0; i < ids.size(); ++i) {
    for (const Edge& edge : heap.EdgesOf(ids[i])) {
      if (!edge.key.Holds() || is_kept(edge)) continue;
      if (std::ranges::count(ids, edge.to) == 0) ids.push_back(edge.to);
    }
  }
  return ids;
}

// An unknown value is not a missing one, which `??` would replace.
void Forget(Heap& heap, const RuleBook& rules, Edge& flag) {
  if (!rules.IsConstant(flag.key.rule(), flag.key.flag())) flag.to = heap.Add({});
}

// Others may write through a buffer that they can reach.
void Share(Heap& heap, NodeId id) {
  heap[id].Drop(kLocal);
  const NodeId contents = heap.Get(id, Key::kContents);
  if (contents == kNoNode) return;
  heap[contents].Overwrite();
  heap.Erase(id, Key::kContents);
}

bool IsFixed(const Node& node) { return node.IsArray() || node.type == kString; }

}  // namespace

void Release(Heap& heap, NodeId id) {
  for (const NodeId reached : Reached(heap, id, {})) Share(heap, reached);
}

void Escape(Heap& heap, const RuleBook& rules, NodeId id, const RuleSet& kept) {
  if (id == kNoNode) return;
  if (heap[id].IsBuilder()) heap[id].Overwrite();
  for (const NodeId reached : Reached(heap, id, kept)) {
    Share(heap, reached);
    const bool fixed = IsFixed(heap[reached]);
    heap.EraseIf(reached, [&](const Edge& edge) {
      return !fixed && (edge.key.kind() == Key::kLength || edge.key.kind() == Key::kElement);
    });
    const std::span<const Edge> edges = heap.EdgesOf(reached);
    for (Edge& edge :
         std::span(heap.edges).subspan(edges.data() - heap.edges.data(), edges.size())) {
      if (edge.key.kind() == Key::kFlag) Forget(heap, rules, edge);
    }
  }
}

// What a branch learnt of a field is kept: tests of one field that agree are common, and a path on
// which they disagree would be a false alarm.
void Disturb(Heap& heap, const RuleBook& rules, absl::FunctionRef<bool(NodeId, RuleId)> changes) {
  std::erase_if(heap.edges, [&](const Edge& edge) {
    const Node& from = heap[edge.from];
    const Node& to = heap[edge.to];
    if (from.Is(kLocal)) return false;
    if (edge.key.kind() == Key::kField)
      return to.null == Tri::kYes || (to.Is(kHardCoded) && !to.IsArray());
    return edge.key.kind() == Key::kLength && !IsFixed(from);
  });
  for (Edge& edge : heap.edges) {
    if (heap[edge.to].Is(kBlank) && !heap[edge.to].Is(kLocal)) heap[edge.to].Overwrite();
    if (edge.key.kind() == Key::kFlag && !heap[edge.from].Is(kLocal) &&
        changes(edge.from, edge.key.rule()))
      Forget(heap, rules, edge);
  }
}

void Enlist(Heap& heap, NodeId collection, NodeId object, Place place) {
  const Key key(Key::kCaptured, uint64_t{place.method} << 16 | place.index);
  if (const NodeId earlier = heap.Get(collection, key); earlier != kNoNode && earlier != object)
    Release(heap, earlier);
  heap.Set(collection, key, object);
  for (const NodeId reached : Reached(heap, object, {})) heap[reached].traits |= kListed;
}

void Unlist(Heap& heap, const RuleBook& rules, NodeId collection) {
  FewIds listed;
  for (const Edge& edge : heap.EdgesOf(collection)) {
    if (edge.key.kind() == Key::kCaptured) listed.push_back(edge.to);
  }
  for (const NodeId id : listed) Escape(heap, rules, id);
  heap.Erase(collection, Key::kCaptured);
}

void HandUp(Heap& heap, NodeId id, MethodId from, Place call) {
  for (const NodeId reached : Reached(heap, id, {})) {
    if (heap[reached].origin && heap[reached].made_at.method == from) heap[reached].made_at = call;
  }
}

bool Owes(const Heap& heap, const RuleBook& rules) {
  return std::ranges::any_of(heap.edges, [&](const Edge& edge) {
    return edge.key.kind() == Key::kFlag && heap[edge.from].Is(kLocal) &&
           rules.ending().Has(edge.key.rule());
  });
}

void ExcuseAll(Heap& heap) {
  for (const Edge& edge : heap.edges) {
    if (edge.key.kind() == Key::kFlag) heap[edge.from].Drop(kLocal);
  }
}

bool HoldsDebt(const Heap& heap, const RuleBook& rules, NodeId id) {
  Cargo cargo;
  AddCargo(heap, id, cargo);
  return cargo.local.Meets(rules.ending());
}

void AddCargo(const Heap& heap, NodeId id, Cargo& cargo, int depth) {
  cargo.ours |= static_cast<bool>(heap[id].origin) && depth == 2;
  for (const Edge& edge : heap.EdgesOf(id)) {
    if (edge.key.kind() == Key::kRecord) {
      cargo.rules.Add(edge.key.rule());
      cargo.ours |= heap[edge.to].Is(kLocal);
      if (heap[edge.to].Is(kLocal)) cargo.local.Add(edge.key.rule());
    } else if (edge.key.Holds() && depth > 0) {
      AddCargo(heap, edge.to, cargo, depth - 1);
    }
  }
}

}  // namespace weft::check
