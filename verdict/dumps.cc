#include "verdict/dumps.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "absl/strings/str_cat.h"
#include "verdict/heap/heap_leaks.h"
#include "verdict/heap/holders.h"
#include "verdict/series/paths.h"

namespace weft::verdict {

Judgement JudgeDumps(const Capture& capture) {
  const std::vector<Snapshot>& dumps = capture.heap.snapshots;
  const Ownership ownership(capture);
  Judgement judgement{.holders = LargestHolders(dumps.back().census, ownership, capture.heap.adds)};
  if (dumps.size() == 1) {
    judgement.not_judged = "one dump shows what is large, and it takes two to show what grows";
    return judgement;
  }
  Findings found =
      FindHeapLeaks(capture, History(dumps, ownership), ownership, dumps.size() - 1, true);
  for (Findings::Finding& finding : found.findings) {
    finding.leak.exhausted_in_s.reset();  // A dump does not say how large the heap may be.
    judgement.leaks.push_back(std::move(finding.leak));
  }
  std::ranges::stable_sort(judgement.leaks, std::greater(), &Leak::bytes_per_minute);
  judgement.excused = std::move(found.excused);
  if (judgement.leaks.empty() && !found.unclear.empty()) {
    judgement.not_judged =
        absl::StrCat(found.unclear.front().subject,
                     " has grown, and it takes another dump to tell whether it goes on");
  }
  return judgement;
}

std::vector<std::vector<int64_t>> NodesOfHolders(
    const Census& census,
    const std::vector<std::pair<std::string, std::vector<int64_t>>>& structures) {
  std::vector<std::set<size_t>> below(census.nodes.size());
  for (size_t i = 0; i < structures.size(); ++i) {
    for (int64_t node : structures[i].second) {
      for (; node != 0; node = census.nodes[node].parent) below[node].insert(i);
    }
  }
  std::vector<std::vector<int64_t>> all;
  for (const auto& [holder, own] : structures) {
    std::set<int64_t> nodes(own.begin(), own.end());
    for (int64_t node : own) {
      std::vector<int64_t> way;
      for (; node != 0 && below[node].size() == 1; node = census.nodes[node].parent) {
        way.push_back(node);
        const PathStep& step = StepTo(census, node);
        if (step.name != holder) continue;
        if (step.kind == StepKind::kStatic || step.kind == StepKind::kField)
          nodes.insert(way.begin(), way.end());
        break;
      }
    }
    all.emplace_back(nodes.begin(), nodes.end());
  }
  return all;
}

std::vector<Grown> GrownStructures(const Capture& capture) {
  const std::vector<Snapshot>& dumps = capture.heap.snapshots;
  const size_t last = dumps.size() - 1;
  const Ownership ownership(capture);
  const History history(dumps, ownership);
  // The same tree with the growth for its bytes. A node has at least that of its children, so what
  // shrank hides nothing.
  Census growth = dumps.back().census;
  std::vector<int64_t> of_children(growth.nodes.size());
  for (int64_t id = std::ssize(growth.nodes) - 1; id >= 0; --id) {
    const Key key = history.KeyOf(last, id);
    const double kept = history.At(key, 0).bytes / std::max(history.At(key, last).bytes, 1.0);
    PathNode& node = growth.nodes[id];
    node.bytes = std::max<int64_t>(std::llround(static_cast<double>(node.bytes) * (1 - kept)),
                                   of_children[id]);
    of_children[node.parent] += node.bytes;
  }
  std::vector<Grown> grown;
  std::set<Key> listed;
  for (const int64_t id : HeavyStructures(growth)) {
    const Key key = history.KeyOf(last, id);
    const Reading before = history.At(key, 0);
    const Reading after = history.At(key, last);
    if (after.bytes <= before.bytes || !listed.insert(key).second) continue;
    const auto entries = [&](const Reading& reading) {
      return after.entries > 0 ? std::optional<int64_t>(std::llround(reading.entries))
                               : std::nullopt;
    };
    grown.push_back({HolderOf(growth, id, ownership), PathTo(growth, id),
                     std::llround(before.bytes), std::llround(after.bytes), entries(before),
                     entries(after)});
  }
  std::ranges::stable_sort(grown, std::greater(),
                           [](const Grown& each) { return each.bytes_after - each.bytes_before; });
  return grown;
}

}  // namespace weft::verdict
