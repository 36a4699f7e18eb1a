#include "verdict/series/history.h"

#include <string_view>
#include <tuple>

#include "absl/strings/match.h"
#include "verdict/series/paths.h"

namespace weft::verdict {

History::History(std::span<const Snapshot> snapshots, const Ownership& ownership)
    : snapshots_(snapshots) {
  absl::flat_hash_map<std::tuple<Key, StepKind, std::string_view>, Key> known;
  for (const Snapshot& snapshot : snapshots) {
    const Census& census = snapshot.census;
    std::vector<Key>& keys = keys_.emplace_back(census.nodes.size());
    auto& readings = readings_.emplace_back();
    for (int64_t id = 0; id < std::ssize(census.nodes); ++id) {
      const PathNode& node = census.nodes[id];
      const PathStep& step = StepTo(census, id);
      // All lambdas of a class have one name.
      const bool anchors = step.kind == StepKind::kField &&
                           !absl::StrContains(step.name, "$$Lambda") &&
                           ownership.IsApplication(ownership.OfField(step.name));
      const Key before = anchors ? 0 : keys[node.parent];
      if (id > 0)
        keys[id] =
            known.try_emplace({before, step.kind, step.name}, known.size() + 1).first->second;
      const auto [entry, first] = readings.try_emplace(keys[id]);
      Reading& sum = entry->second;
      sum.structures += node.structures;
      sum.entries += EntriesOf(census, id);
      sum.slots += node.slots;
      sum.doomed += node.doomed;
      sum.own_bytes += node.own_bytes;
      // A tree has its own key further down, and the upper node has counted those bytes.
      int64_t above = first ? 0 : node.parent;
      while (above != 0 && keys[above] != keys[id]) above = census.nodes[above].parent;
      if (above == 0) sum.bytes += node.bytes;
    }
  }
}

Reading History::At(Key key, size_t snapshot) const {
  const auto found = readings_[snapshot].find(key);
  Reading reading = found == readings_[snapshot].end() ? Reading{} : found->second;
  reading.snapshot = snapshot;
  reading.at = snapshots_[snapshot].at;
  return reading;
}

Readings History::Of(Key key, size_t last) const {
  const auto has = [&](size_t snapshot) { return readings_[snapshot].contains(key); };
  Readings all;
  Readings kept;
  for (size_t i = 0; i <= last; ++i) {
    all.push_back(At(key, i));
    if (i == 0 || i == last || has(i) || !has(i - 1) || !has(i + 1)) kept.push_back(all.back());
  }
  // What is often missing comes and goes.
  return kept.size() * 5 >= all.size() * 4 && !IsOfRounds() ? kept : all;
}

}  // namespace weft::verdict
