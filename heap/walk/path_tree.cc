#include "heap/walk/path_tree.h"

#include <algorithm>

namespace weft::heap {
namespace {

// Past this many nodes, about 12 MB, a node must hold several objects to get children; the rest
// count as its parts.
constexpr NodeId kAmpleNodes = 100'000;
constexpr NodeId kMostNodes = 250'000;
constexpr uint32_t kObjectsToBranch = 64;
// Stands for any limit that no heap could reach. A capture's numbers end there.
constexpr int64_t kNoLimit = int64_t{1} << 53;

}  // namespace

PathTree::PathTree(const Steps& steps) : steps_(steps) {
  nodes_.reserve(kMostNodes);
  Add(kRoot, Steps::kNone);
  // Should roots alone use up all nodes, the rest count here.
  Follow(kRoot, Steps::kJvm);
}

NodeId PathTree::Add(NodeId parent, StepId step) {
  nodes_.push_back({.parent = parent, .step = step});
  return size() - 1;
}

// A generic step recurs only within one of the program's own fields: the values of a map in a map's
// value are not that map's.
std::optional<NodeId> PathTree::WayBack(NodeId from, StepId step) const {
  const bool generic = steps_[step].generic;
  std::optional<NodeId> later;
  for (NodeId id = from; id != kRoot; id = nodes_[id].parent) {
    const StepId taken = nodes_[id].step;
    if (taken == step && later) return later;
    if (taken == step) later = id;
    if (generic && !steps_[taken].generic) break;
  }
  return std::nullopt;
}

NodeId PathTree::FollowSlowly(uint64_t key, Recent& recent) {
  const auto from = static_cast<NodeId>(key >> 32);
  const auto step = static_cast<StepId>(key);
  auto way = ways_.find(key);
  if (way == ways_.end()) {
    if (size() == kMostNodes) return from == kRoot ? Follow(kRoot, Steps::kJvm) : from;
    if (size() >= kAmpleNodes && from != kRoot && nodes_[from].queued < kObjectsToBranch)
      return from;
    const std::optional<NodeId> back = WayBack(from, step);
    way = ways_.emplace(key, back ? *back : Add(from, step)).first;
  }
  recent = {key, way->second};
  return way->second;
}

void PathTree::AddBound(NodeId node, const Bound& bound, std::optional<int64_t> limit) {
  Limit& sum = bounds_[{node, &bound}];
  sum.known &= limit.has_value();
  const int64_t amount = std::min(limit.value_or(0), kNoLimit);
  sum.amount = bound.kind == BoundKind::kEntries || bound.kind == BoundKind::kWeight
                   ? std::min(sum.amount + amount, kNoLimit)
                   : std::max(sum.amount, amount);
}

}  // namespace weft::heap
