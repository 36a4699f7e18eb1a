#include "verdict/heap/holders.h"

#include <algorithm>
#include <utility>

#include "verdict/series/paths.h"

namespace weft::verdict {
namespace {

constexpr size_t kMostHolders = 10;
constexpr int kDeepestHeld = 4;
constexpr size_t kMostHeld = 32;

}  // namespace

std::vector<int64_t> HeavyStructures(const Census& census) {
  const std::vector<PathNode>& nodes = census.nodes;
  const auto is_heavy = [&](int64_t id) { return nodes[id].bytes >= nodes.front().bytes / 100; };
  // Below each node: the bytes of its heavy children; and those of the heaviest node that is only a
  // few objects beside its own many entries, as one large bean is in a registry.
  std::vector<double> in_heavy_children(nodes.size());
  std::vector<int64_t> in_few(nodes.size());
  for (int64_t id = 1; id < std::ssize(nodes); ++id) {
    if (!is_heavy(id)) continue;
    in_heavy_children[nodes[id].parent] += static_cast<double>(nodes[id].bytes);
    for (int64_t above = nodes[id].parent; above != 0; above = nodes[above].parent) {
      if (nodes[id].structures > 0 &&
          nodes[id].structures <= EntriesOf(census, above) / kManyEntries)
        in_few[above] = std::max(in_few[above], nodes[id].bytes);
    }
  }
  std::vector<int64_t> found;
  std::vector<bool> leads_on(nodes.size());
  leads_on.front() = true;
  for (int64_t id = 1; id < std::ssize(nodes); ++id) {
    const PathNode& node = nodes[id];
    if (!leads_on[node.parent] || !is_heavy(id) || StepTo(census, id).kind == StepKind::kSoft)
      continue;
    const bool many = node.entries / kManyEntries >= std::max<int64_t>(node.structures, 1);
    leads_on[id] = many ? in_few[id] > node.bytes / 2
                        : in_heavy_children[id] > static_cast<double>(node.bytes) / 2;
    if (!leads_on[id]) found.push_back(id);
  }
  std::ranges::stable_sort(found, std::greater(), [&](int64_t id) { return nodes[id].bytes; });
  return found;
}

Structure StructureAt(const Census& census, const std::string& holder, std::vector<int64_t> nodes) {
  const int64_t chief = nodes.front();
  Structure structure{std::move(nodes), census.types[census.nodes[chief].type]};
  structure.count = census.nodes[chief].structures;
  const std::string& via = census.steps[census.nodes[chief].via].name;
  if (census.nodes[chief].slots == 0 && via.starts_with(structure.type + "."))
    structure.links = census.nodes[chief].entries;
  for (int64_t id = chief; id != 0 && StepTo(census, id).name != holder;
       id = census.nodes[id].parent)
    structure.in_entry |= IsContent(census, id);
  std::vector<int> depths(census.nodes.size());
  for (int64_t id = chief + 1; id < std::ssize(census.nodes); ++id) {
    const PathNode& node = census.nodes[id];
    if (node.parent != chief && depths[node.parent] == 0) continue;
    depths[id] = depths[node.parent] + 1;
    if (depths[id] > kDeepestHeld || node.structures == 0) continue;
    structure.held.push_back({depths[id], StepTo(census, id).name, census.types[node.type],
                              node.structures, node.bytes});
  }
  std::ranges::stable_sort(structure.held, {},
                           [](const Held& held) { return std::pair(held.depth, -held.bytes); });
  structure.held.resize(std::min(structure.held.size(), kMostHeld));
  return structure;
}

std::vector<Holder> LargestHolders(const Census& census, const Ownership& ownership,
                                   const std::vector<FieldUse>& adds) {
  std::vector<Holder> holders;
  for (const int64_t id : HeavyStructures(census)) {
    std::string name = HolderOf(census, id, ownership);
    // Weft's own tables are none of the program's, though what it injects is.
    if (name.starts_with("java.lang.Weft") && !name.starts_with("java.lang.WeftLeak")) continue;
    const auto same = std::ranges::find(holders, name, &Holder::holder);
    Holder& holder =
        same != holders.end() ? *same : holders.emplace_back(Holder{name, PathTo(census, id)});
    const int64_t entries = EntriesOf(census, id);
    if (holder.retained_bytes == 0 && entries > 0) holder.entries = entries;
    holder.retained_bytes += census.nodes[id].bytes;
    holder.structure.nodes.push_back(id);
  }
  std::ranges::stable_sort(holders, std::greater(), &Holder::retained_bytes);
  holders.resize(std::min(holders.size(), kMostHolders));
  for (Holder& holder : holders) {
    holder.structure = StructureAt(census, holder.holder, holder.structure.nodes);
    std::ranges::copy_if(adds, std::back_inserter(holder.uses),
                         [&](const FieldUse& add) { return add.field == holder.holder; });
  }
  return holders;
}

}  // namespace weft::verdict
