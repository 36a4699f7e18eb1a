#include "agent/leaks/leak_search.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "agent/leaks/heap_walk.h"
#include "agent/leaks/holders.h"
#include "report/growth/growth.h"

namespace weft::agent {
namespace {

constexpr size_t kMostSuspects = 200;

Suspect SuspectOf(const Row& identity, const Growth& growth, const Capture& capture) {
  Suspect suspect{{identity.class_name, identity.method, identity.line},
                  identity.kind,
                  identity.type,
                  growth.buffer};
  const auto key = [](const Row& row) {
    return std::tie(row.class_name, row.line, row.method, row.descriptor, row.bci, row.kind,
                    row.type);
  };
  // Several versions of a class may have the row.
  for (const Row& row : std::ranges::equal_range(capture.rows, key(identity), {}, key)) {
    if (row.live_bytes < suspect.live_bytes) continue;
    suspect.live = row.live;
    suspect.live_bytes = row.live_bytes;
    suspect.live_bytes_error = row.live_bytes_error;
  }
  const double minutes = static_cast<double>(std::max<int64_t>(capture.uptime_ms, 1)) / 60'000;
  suspect.bytes_per_minute = std::llround(growth.bytes_per_run / minutes);
  return suspect;
}

}  // namespace

void SearchForLeaks(JNIEnv* jni, Ledger& ledger,
                    const std::function<std::vector<CallStack>(uint32_t)>& stacks_of,
                    bool out_of_memory, Capture& capture) {
  LeakSearch& search = capture.leak_search;
  RunHistory run = ledger.History();
  run.out_of_memory = out_of_memory;
  search.not_judged = WhyTooShort(run);
  if (!search.not_judged.empty()) return;
  std::vector<Growth> growing = FindGrowth(run);
  if (growing.empty()) return;
  if (growing.size() > kMostSuspects) {
    capture.notes.push_back(absl::StrCat("Of ", growing.size(), " rows that grew, only the ",
                                         kMostSuspects, " fastest were traced to their holders."));
    growing.resize(kMostSuspects);
  }

  const std::vector<std::vector<Handle>> handles = ledger.Pin(growing);
  const absl::Cleanup unpin = [&] { ledger.Unpin(); };
  std::vector<jweak> targets;
  for (const std::vector<Handle>& row : handles) {
    for (Handle handle : row) targets.push_back(static_cast<jweak>(handle));
  }
  absl::StatusOr<Walk> walk = WalkHeap(jni, targets);
  if (!walk.ok()) {
    search.not_judged = walk.status().message();
    return;
  }
  search.objects_walked = std::ssize(walk->graph.class_of) - 1;
  search.pause_ms = walk->pause_ms;
  search.partial = walk->graph.partial;

  const Holders holders(std::move(walk->graph));
  std::span<const Node> nodes = walk->targets;
  for (size_t i = 0; i < growing.size(); ++i) {
    const Row& identity =
        *std::ranges::find(run.rows, growing[i].number, &RowHistory::number)->identity;
    Suspect& suspect = search.suspects.emplace_back(SuspectOf(identity, growing[i], capture));
    holders.Describe(nodes.first(handles[i].size()), suspect);
    nodes = nodes.subspan(handles[i].size());
    suspect.stacks = stacks_of(growing[i].number);
  }
}

}  // namespace weft::agent
