#include "agent/leaks/holders.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "capture/capture.h"

namespace weft::agent {
namespace {

constexpr uint32_t kLongestPath = 48;

// Through how many objects the paths to so many must pass, to have fanned out.
size_t FanOut(size_t objects) { return std::clamp<size_t>(objects / 4, 2, 20); }

}  // namespace

Holders::Holders(HeapGraph graph)
    : graph_(std::move(graph)),
      first_edge_(graph_.class_of.size() + 1),
      seen_(graph_.class_of.size()),
      path_of_(graph_.class_of.size(), kUnreached),
      previous_(graph_.class_of.size()),
      hops_(graph_.class_of.size()) {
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
  hops_[edge.to] = silent ? std::min(hops_[edge.from] + 1, UINT8_MAX) : 0;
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
size_t Holders::GrowingStep(std::span<const Target> objects, size_t length) const {
  std::vector<std::set<Node>> reached(length + 1);
  for (const Target& object : objects) {
    for (Node node = object.node; node != 0; node = previous_[node]) {
      reached[steps_[path_of_[node]].length].insert(node);
    }
  }
  size_t step = 1;
  while (step < length && reached[step].size() < FanOut(objects.size())) ++step;
  return step;
}

// Whether it is the threads that pile up. One of a pool's holds objects from all through the run.
bool Holders::AreInThreadsOfTheirOwn(std::span<const Target> objects) const {
  std::set<Node> threads;
  std::set<std::pair<Node, int>> births;
  for (const Target& object : objects) {
    Node root = object.node;
    while (previous_[root] != 0) root = previous_[root];
    if (path_of_[root] != 0 || graph_.IsClass(root)) continue;
    threads.insert(root);
    births.insert({root, object.cohort});
  }
  return threads.size() >= FanOut(objects.size()) && births.size() * 4 <= threads.size() * 5;
}

bool Holders::PassesThrough(PathId path, PathId through) const {
  while (steps_[path].length > steps_[through].length) path = steps_[path].before;
  return path == through;
}

// The path as far as the program's last field on the way to the structure.
Holders::PathId Holders::HolderOn(PathId path, std::span<const Target> objects) const {
  const size_t growing = GrowingStep(objects, steps_[path].length);
  const auto is_internal = [&](PathId end) {
    return LabelOf(end).IsJdks() && LabelOf(end).hold != Label::kStatic;
  };
  while (steps_[path].length > growing || (steps_[path].length > 1 && is_internal(path)))
    path = steps_[path].before;
  return path;
}

void Holders::NamePath(PathId path, PathId holder, Structure& structure) const {
  // How its class came to be loaded is of no interest.
  for (bool begun = false; path != 0 && !begun; path = steps_[path].before) {
    structure.path.insert(structure.path.begin(), LabelOf(path).name);
    if (steps_[path].length > steps_[holder].length) continue;
    ++structure.holder_steps;
    begun = LabelOf(path).hold == Label::kStatic;
  }
}

// Takes the objects on the commonest path out of `by_path`, with all others under the same holder.
Structure Holders::TakeStructure(std::span<const Target> targets, Groups& by_path) const {
  const auto count = [](const auto& entry) { return entry.second.size(); };
  const PathId commonest = std::ranges::max_element(by_path, {}, count)->first;
  std::vector<Target> objects;
  for (const size_t member : by_path.at(commonest)) objects.push_back(targets[member]);
  const bool threads =
      commonest == 0 ? !graph_.IsClass(objects.front().node) : AreInThreadsOfTheirOwn(objects);
  const PathId holder = threads ? 0 : HolderOn(commonest, objects);

  // Where a row's objects hold more of their kind, the outer ones are those that were put there.
  Structure structure;
  PathId shortest = commonest;
  std::vector<uint8_t> hops;
  std::erase_if(by_path, [&](const auto& entry) {
    const auto& [path, group] = entry;
    if (path != commonest && (holder == 0 || !PassesThrough(path, holder))) return false;
    structure.members.insert(structure.members.end(), group.begin(), group.end());
    if (steps_[path].length < steps_[shortest].length && group.size() * 4 >= objects.size())
      shortest = path;
    return true;
  });
  for (const size_t member : structure.members) {
    if (path_of_[targets[member].node] == shortest) hops.push_back(hops_[targets[member].node]);
  }
  std::ranges::sort(hops);
  structure.hops = hops[hops.size() / 8];
  NamePath(shortest, holder, structure);
  if (threads) {
    structure.path.insert(structure.path.begin(), kRunningThread);
    structure.holder_steps = 1;
  }
  return structure;
}

std::vector<Structure> Holders::Structures(std::span<const Target> targets) const {
  Groups by_path;
  for (size_t i = 0; i < targets.size(); ++i) {
    if (IsHeld(targets[i].node)) by_path[path_of_[targets[i].node]].push_back(i);
  }
  std::vector<Structure> structures;
  while (!by_path.empty()) structures.push_back(TakeStructure(targets, by_path));
  return structures;
}

}  // namespace weft::agent
