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

Suspect SuspectOf(const RowHistory& history, const Growth& growth, const Capture& capture) {
  const Row& identity = *history.identity;
  Suspect suspect{{identity.class_name, identity.method, identity.line},
                  identity.kind,
                  identity.type,
                  growth.buffer};
  const auto key = [](const Row& row) {
    return std::tie(row.class_name, row.line, row.method, row.descriptor, row.bci, row.kind,
                    row.type);
  };
  // Several versions of a class may have such a row. This one's has these bytes.
  double bytes = 0;
  for (const Cohort& cohort : history.cohorts) bytes += cohort.bytes;
  const auto versions = std::ranges::equal_range(capture.rows, key(identity), {}, key);
  const auto row = std::ranges::min_element(versions, {}, [&](const Row& version) {
    return std::abs(static_cast<double>(version.live_bytes) - bytes);
  });
  if (row != versions.end()) {
    suspect.live = row->live;
    suspect.live_bytes = row->live_bytes;
    suspect.live_bytes_error = row->live_bytes_error;
  }
  const double minutes = static_cast<double>(std::max<int64_t>(capture.uptime_ms, 1)) / 60'000;
  suspect.bytes_per_minute = std::llround(growth.bytes_per_run / minutes);
  return suspect;
}

}  // namespace

void SearchForLeaks(JNIEnv* jni, Ledger& ledger,
                    const std::function<std::vector<CallStack>(uint32_t)>& stacks_of,
                    const HeapState& heap, Capture& capture) {
  LeakSearch& search = capture.leak_search;
  RunHistory run = ledger.History();
  run.out_of_memory = heap.exhausted;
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
  absl::StatusOr<Walk> walk = WalkHeap(jni, targets, heap.used_bytes);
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
    const RowHistory& history =
        *std::ranges::find(run.rows, growing[i].number, &RowHistory::number);
    Suspect& suspect = search.suspects.emplace_back(SuspectOf(history, growing[i], capture));
    holders.Describe(nodes.first(handles[i].size()), suspect);
    nodes = nodes.subspan(handles[i].size());
    suspect.stacks = stacks_of(growing[i].number);
  }
  const auto missed = [](const Suspect& suspect) {
    return suspect.held + suspect.softly_held == 0;
  };
  const auto first = std::ranges::find_if(search.suspects, missed);
  if (search.partial && first != search.suspects.end()) {
    capture.notes.push_back(absl::StrCat("Growing rows that the heap walk did not reach: ",
                                         std::ranges::count_if(search.suspects, missed),
                                         ". The fastest makes ", first->type, " in ",
                                         first->place.class_name, "#", first->place.method, "."));
  }
}

}  // namespace weft::agent
