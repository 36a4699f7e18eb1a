#include "analysis/check/symbolic/state/heap.h"

#include <algorithm>
#include <utility>

#include "classfile/descriptor.h"

namespace weft::check {
namespace {

auto Order(const Edge& edge) { return std::pair(edge.from, edge.key); }

}  // namespace

Node Node::Of(std::string_view descriptor) {
  if (classfile::IsReference(descriptor)) return {.type = classfile::ClassNameOf(descriptor)};
  return descriptor == "Z" ? Between(0, 1) : Between(kLeast, kMost);
}

void Heap::Set(NodeId from, Key key, NodeId to) {
  if (from == kNoNode) return;
  const auto at = std::ranges::lower_bound(edges, std::pair(from, key), {}, Order);
  if (at == edges.end() || at->from != from || at->key != key) {
    if (to != kNoNode) edges.insert(at, {from, to, key});
  } else if (to == kNoNode) {
    edges.erase(at);
  } else {
    at->to = to;
  }
}

NodeId Heap::Get(NodeId from, Key key) const {
  const auto at = std::ranges::lower_bound(edges, std::pair(from, key), {}, Order);
  return at != edges.end() && at->from == from && at->key == key ? at->to : kNoNode;
}

std::span<const Edge> Heap::EdgesOf(NodeId from) const {
  if (edges.empty() || from > edges.back().from) return {edges.end(), edges.end()};
  const auto begin = std::ranges::lower_bound(edges, from, {}, &Edge::from);
  auto end = begin;
  while (end != edges.end() && end->from == from) ++end;
  return {begin, end};
}

NodeId Heap::Answer(NodeId subject, Key question, const Node& outcome) {
  if (const NodeId earlier = Get(subject, question)) return earlier;
  const NodeId id = Add(outcome);
  if (!outcome.IsNumber()) Set(subject, question, id);
  return id;
}

NodeId Heap::Viewed(NodeId id) const {
  const NodeId viewed = Get(id, Key::kViewOf);
  return viewed == kNoNode ? id : viewed;
}

NodeId Heap::Graft(const Heap& from, NodeId id, const std::function<bool(const Edge&)>& keep,
                   int depth) {
  const NodeId copy = Add(from[id]);
  if (depth == 0) return copy;
  for (const Edge& edge : from.EdgesOf(id)) {
    if (keep(edge)) Set(copy, edge.key, Graft(from, edge.to, keep, depth - 1));
  }
  return copy;
}

}  // namespace weft::check
