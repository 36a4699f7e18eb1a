#include "heap/walk/summary.h"

#include <algorithm>
#include <functional>
#include <string_view>
#include <tuple>

#include "absl/container/flat_hash_map.h"
#include "heap/class_names.h"

namespace weft::heap {
namespace {

constexpr int64_t kLightestBytes = 4096;
constexpr size_t kMostHeavyNodes = 2500;
// A leak starts small, so light structures with this many entries are kept too.
constexpr int64_t kNotableEntries = 12;
constexpr size_t kMostLightNodes = 1000;

struct Figures {
  int64_t objects = 0;
  int64_t bytes = 0;
  int64_t entries = 0;
  uint32_t most_edges = 0;
  uint32_t shared = 0;
  uint32_t doomed = 0;
  uint32_t depth = 0;
  bool kept = false;
};

// A hash table that is a bare array refers only to the first entry of each bucket.
uint32_t EdgesOf(const Node& node) {
  return node.step == Steps::kElement ? std::max(node.edges, node.alike) : node.edges;
}

// A collection's entries may also be linked to each other, and so be reached as parts.
uint32_t StructuresOf(const Node& node) {
  return std::max(node.structures, std::min(node.instances, EdgesOf(node)));
}

int64_t EntriesOf(const Node& node, uint32_t most_edges) {
  if (node.has_gauge && node.gauge >= 0 && node.gauge <= node.slots + node.instances)
    return node.gauge;
  const bool chain = node.instances > StructuresOf(node) && !node.has_parts;
  return std::max(most_edges, chain ? node.instances : 0);
}

// A reference dooms the entry that it is. One with a queue, which is there to tell the structure,
// also dooms an entry that it is a little further inside.
void AddDoomed(const PathTree& tree, NodeId id, std::vector<Figures>& figures) {
  constexpr int kQueuedReach = 3;
  const Node& node = tree[id];
  for (int up = 0; up <= kQueuedReach && id != PathTree::kRoot; ++up, id = tree[id].parent) {
    figures[id].doomed = std::max(figures[id].doomed, up <= 1 ? node.doomed : node.queued_doomed);
  }
}

std::vector<Figures> AddUp(const PathTree& tree) {
  std::vector<Figures> figures(tree.size());
  for (NodeId id = tree.size() - 1; id != PathTree::kRoot; --id) {
    const Node& node = tree[id];
    Figures& own = figures[id];
    own.objects += int64_t{node.instances} + node.arrays;
    own.bytes += node.bytes;
    own.entries = EntriesOf(node, own.most_edges);
    if (node.doomed > 0) AddDoomed(tree, id, figures);
    Figures& parent = figures[node.parent];
    parent.objects += own.objects;
    parent.bytes += own.bytes;
    parent.most_edges = std::max(parent.most_edges, EdgesOf(node));
    own.shared = std::max(own.shared, node.watching);
    parent.shared = std::max({parent.shared, node.shared, node.edges > 0 ? node.watching : 0});
  }
  for (NodeId id = 1; id < tree.size(); ++id)
    figures[id].depth = figures[tree[id].parent].depth + 1;
  return figures;
}

void KeepFirst(std::vector<NodeId> ids, size_t most, auto&& rank, std::vector<Figures>& figures) {
  if (ids.size() > most) {
    std::ranges::nth_element(ids, ids.begin() + most, {}, rank);
    ids.resize(most);
  }
  for (const NodeId id : ids) figures[id].kept = true;
}

void Choose(const PathTree& tree, const Steps& steps, std::vector<Figures>& figures) {
  std::vector<NodeId> heavy;
  std::vector<NodeId> light;
  for (NodeId id = 1; id < tree.size(); ++id) {
    const Node& node = tree[id];
    const bool notable = figures[id].entries >= kNotableEntries * std::max(node.structures, 1U) ||
                         (node.edges >= kNotableEntries && node.structures > 0 &&
                          node.edges >= kNotableEntries * tree[node.parent].structures);
    if (figures[id].bytes >= kLightestBytes) heavy.push_back(id);
    if (notable) light.push_back(id);
  }
  KeepFirst(
      std::move(heavy), kMostHeavyNodes,
      [&](NodeId id) { return std::pair(-figures[id].bytes, id); }, figures);
  std::erase_if(light, [&](NodeId id) { return figures[id].kept; });
  // The nearest to the program's own fields first.
  const auto distance = [&](NodeId id) {
    const bool own = !steps[tree[id].step].generic || !steps[tree[tree[id].parent].step].generic;
    return std::tuple(!own, figures[id].depth, id);
  };
  KeepFirst(std::move(light), kMostLightNodes, distance, figures);
  figures[PathTree::kRoot].kept = true;
  for (NodeId id = tree.size() - 1; id != PathTree::kRoot; --id) {
    figures[tree[id].parent].kept |= figures[id].kept;
  }
}

// The position in `list` of what `key` stands for, which `make` gives if it is not there yet.
template <typename Key, typename List>
int64_t Intern(absl::flat_hash_map<Key, int64_t>& positions, Key key, List& list, auto&& make) {
  const auto [entry, added] = positions.try_emplace(key, std::ssize(list));
  if (added) list.push_back(make());
  return entry->second;
}

}  // namespace

Summary Summarise(const PathTree& tree, const Steps& steps, std::span<const NodeId> wanted) {
  std::vector<Figures> figures = AddUp(tree);
  for (const NodeId id : wanted) figures[id].kept = true;
  Choose(tree, steps, figures);
  Summary summary{.counted_in = std::vector<uint32_t>(tree.size())};
  Census& census = summary.census;
  absl::flat_hash_map<StepId, int64_t> step_positions;
  absl::flat_hash_map<std::string_view, int64_t> type_positions;
  const auto step = [&](StepId id) {
    return Intern(step_positions, id, census.steps, [&] { return steps[id].Spelled(); });
  };
  for (NodeId id = 0; id < tree.size(); ++id) {
    const Node& node = tree[id];
    const Figures& sums = figures[id];
    summary.counted_in[id] = sums.kept ? census.nodes.size() : summary.counted_in[node.parent];
    if (!sums.kept) continue;
    const std::string_view type = node.type == nullptr ? "" : StableName(node.type->name);
    census.nodes.push_back({
        .parent = summary.counted_in[node.parent],
        .step = step(node.step),
        .type = Intern(type_positions, type, census.types, [&] { return SpelledClass(type); }),
        .via = step(node.via),
        .structures = node.has_parts ? node.structures : StructuresOf(node),
        .entries = sums.entries,
        .slots = node.slots,
        .doomed = sums.doomed,
        .shared = sums.shared,
        .own_bytes = node.bytes,
        .objects = sums.objects,
        .bytes = sums.bytes,
    });
  }
  for (const auto& [key, limit] : tree.bounds()) {
    const auto [id, bound] = key;
    if (!figures[id].kept) continue;
    census.bounds.push_back({summary.counted_in[id], bound->kind,
                             limit.known ? std::optional(limit.amount) : std::nullopt,
                             bound->origin});
  }
  std::ranges::sort(census.bounds, {}, [](const NodeBound& bound) {
    return std::tie(bound.node, bound.kind, bound.origin);
  });
  return summary;
}

std::vector<ClassCount> CountClasses(const std::deque<ClassInfo>& classes) {
  std::vector<ClassCount> counts;
  absl::flat_hash_map<std::string_view, int64_t> positions;
  for (const ClassInfo& type : classes) {
    if (type.objects == 0) continue;
    const std::string_view name = StableName(type.name);
    const auto make = [&] { return ClassCount{SpelledClass(name)}; };
    const int64_t position = Intern(positions, name, counts, make);
    counts[position].objects += type.objects;
    counts[position].bytes += type.bytes;
  }
  std::ranges::sort(counts, [](const ClassCount& a, const ClassCount& b) {
    return std::tie(b.bytes, a.name) < std::tie(a.bytes, b.name);
  });
  return counts;
}

}  // namespace weft::heap
