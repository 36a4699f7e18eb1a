#include "agent/leaks/holders.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

namespace weft::agent {
namespace {

constexpr uint32_t kLongestPath = 48;

}  // namespace

Holders::Holders(HeapGraph graph)
    : graph_(std::move(graph)),
      first_edge_(graph_.class_of.size() + 1),
      seen_(graph_.class_of.size()),
      path_of_(graph_.class_of.size(), kUnreached),
      previous_(graph_.class_of.size()) {
  std::ranges::stable_sort(graph_.edges, {}, &Edge::from);
  for (const Edge& edge : graph_.edges) {
    ++first_edge_[edge.from + 1];
    seen_[edge.to] = true;
  }
  std::partial_sum(first_edge_.begin(), first_edge_.end(), first_edge_.begin());
  for (const Root::Rank rank : {Root::kClassOrThread, Root::kLocal, Root::kOther}) {
    std::vector<Node> queue;
    for (const Root& root : graph_.roots) {
      if (root.rank != rank || path_of_[root.node] != kUnreached) continue;
      path_of_[root.node] = root.label == 0 ? 0 : Extend(0, root.label);
      queue.push_back(root.node);
    }
    Spread(std::move(queue));
  }
}

std::span<const Edge> Holders::EdgesFrom(Node node) const {
  return std::span(graph_.edges)
      .subspan(first_edge_[node], first_edge_[node + 1] - first_edge_[node]);
}

Node Holders::ReferentOf(Node node) const {
  for (const Edge& edge : EdgesFrom(node)) {
    if (graph_.labels[edge.label].hold == Label::kReferent) return edge.to;
  }
  return 0;
}

void Holders::Spread(std::vector<Node> queue) {
  for (size_t next = 0; next < queue.size(); ++next) {
    for (const Edge& edge : EdgesFrom(queue[next])) {
      const Label::Hold hold = graph_.labels[edge.label].hold;
      // After a full collection, a key that is still there is one that something holds.
      const bool weak = hold == Label::kReferent || hold == Label::kCollectorLink ||
                        (hold == Label::kWhileKeyLives && ReferentOf(edge.from) == 0);
      if (weak || path_of_[edge.to] != kUnreached) continue;
      Reach(edge);
      queue.push_back(edge.to);
    }
  }
}

void Holders::Reach(const Edge& edge) {
  const PathId from = path_of_[edge.from];
  const Label::Hold hold = graph_.labels[edge.label].hold;
  const bool links =
      hold != Label::kStatic && graph_.class_of[edge.from] == graph_.class_of[edge.to];
  const bool silent = hold == Label::kElement || (links && from != 0);
  const PathId path = path_of_[edge.to] = silent ? from : Extend(from, edge.label);
  Node previous = edge.from;
  while (previous != 0 && steps_[path_of_[previous]].length >= steps_[path].length) {
    previous = previous_[previous];
  }
  previous_[edge.to] = previous;
}

Holders::PathId Holders::Extend(PathId path, uint32_t label) {
  const auto [known, added] = extended_.try_emplace({path, label}, path);
  if (!added || steps_[path].length == kLongestPath) return known->second;
  // One of the program's fields met again is a chain: go back to where it began. The JDK's
  // collections merely nest.
  for (PathId earlier = path; earlier != 0; earlier = steps_[earlier].before) {
    if (steps_[earlier].label == label && !graph_.labels[label].IsJdks())
      return known->second = earlier;
  }
  steps_.push_back({path, label, steps_[path].length + 1});
  return known->second = steps_.size() - 1;
}

// The first step at which the objects' paths really fan out; a pool's few threads do not count.
size_t Holders::GrowingStep(std::span<const Node> objects, size_t length) const {
  std::vector<std::set<Node>> reached(length + 1);
  for (const Node object : objects) {
    for (Node node = object; node != 0; node = previous_[node]) {
      reached[steps_[path_of_[node]].length].insert(node);
    }
  }
  const size_t wide = std::max<size_t>(2, std::min<size_t>(objects.size() / 4, 20));
  size_t step = 1;
  while (step < length && reached[step].size() < wide) ++step;
  return step;
}

void Holders::Describe(std::span<const Node> objects, Suspect& suspect) const {
  std::map<PathId, std::vector<Node>> by_path;
  for (const Node object : objects) {
    if (path_of_[object] == kUnreached) {
      if (seen_[object]) ++suspect.softly_held;
      continue;
    }
    ++suspect.held;
    by_path[path_of_[object]].push_back(object);
    if (graph_.IsReference(object) && path_of_[ReferentOf(object)] == kUnreached) {
      ++suspect.hollow;
    }
  }
  if (by_path.empty()) return;
  const auto& [commonest, members] =
      *std::ranges::max_element(by_path, {}, [](const auto& entry) { return entry.second.size(); });
  std::vector<const Label*> labels;
  for (PathId path = commonest; path != 0; path = steps_[path].before) {
    labels.insert(labels.begin(), &graph_.labels[steps_[path].label]);
  }
  if (labels.empty()) return;
  // The holder is the program's last field on the way to the structure.
  size_t holder = GrowingStep(members, labels.size());
  while (holder > 1 && labels[holder - 1]->IsJdks() && labels[holder - 1]->hold != Label::kStatic)
    --holder;
  // How its class came to be loaded is of no interest.
  size_t first = holder - 1;
  while (first > 0 && labels[first]->hold != Label::kStatic) --first;
  for (const Label* label : std::span(labels).subspan(first)) suspect.path.push_back(label->name);
  suspect.holder_steps = static_cast<int64_t>(holder - first);
}

}  // namespace weft::agent
