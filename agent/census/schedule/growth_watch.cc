#include "agent/census/schedule/growth_watch.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/hash/hash.h"

namespace weft::agent {
namespace {

constexpr int kFewestSteps = 2;
constexpr int kMostRests = 2;
constexpr int kRestsToForget = 4;
constexpr int64_t kLeastGainBytes = 16 << 10;
// An entry may fill a slot that was there already.
constexpr int64_t kBytesPerEntry = 4;
// A program may make classes, and so paths, without end.
constexpr size_t kMostPaths = 1 << 14;

}  // namespace

void GrowthWatch::Climb::Pass(int64_t size) {
  if (size > peak) {
    *this = {.start = start, .peak = size, .steps = steps + 1};
    return;
  }
  lately = std::max(lately, size);
  // A peak that is long past would hide a climb below it.
  if (++rests % kRestsToForget == 0 && std::exchange(lately, 0) < peak / 2) peak = size;
  if (rests > kMostRests || 3 * (peak - size) > peak - start) {
    start = peak;
    steps = 0;
  }
}

bool GrowthWatch::Climb::IsUnderWay() const {
  return steps >= kFewestSteps && peak - start >= kLeastGainBytes;
}

bool GrowthWatch::MayGrow(const Census& census) {
  std::vector<uint64_t> paths(census.nodes.size());
  absl::flat_hash_map<uint64_t, int64_t> sizes;
  for (size_t id = 1; id < census.nodes.size(); ++id) {
    const PathNode& node = census.nodes[id];
    const PathStep& step = census.steps[node.step];
    paths[id] = absl::HashOf(paths[node.parent], step.kind, step.name);
    // The JIT adds to a class's constants for a long time, but they are bounded by its code.
    if (step.kind == StepKind::kSoft ||
        census.steps[census.nodes[node.parent].step].name == kConstants)
      continue;
    sizes[paths[id]] += node.own_bytes + kBytesPerEntry * node.entries;
  }
  if (by_path_.size() > kMostPaths)
    absl::erase_if(by_path_, [&](const auto& entry) { return !sizes.contains(entry.first); });
  bool grows = false;
  for (auto& [path, climb] : by_path_) {
    const auto now = sizes.extract(path);
    climb.Pass(now.empty() ? 0 : now.mapped());
    grows |= climb.IsUnderWay();
  }
  for (const auto& [path, size] : sizes) by_path_[path] = {size, size};
  return ++censuses_ <= kFewestSteps || grows;
}

}  // namespace weft::agent
