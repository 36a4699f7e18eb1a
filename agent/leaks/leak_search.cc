#include "agent/leaks/leak_search.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "agent/leaks/attribution.h"
#include "agent/leaks/heap_walk.h"
#include "agent/leaks/holders.h"
#include "base/status_macros.h"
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
  const double bytes = Sum(history, 0, kCohorts).bytes;
  const auto versions = std::span(std::ranges::lower_bound(capture.rows, key(identity), {}, key),
                                  std::ranges::upper_bound(capture.rows, key(identity), {}, key));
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

bool IsMissed(const Suspect& suspect) { return suspect.held + suspect.softly_held == 0; }

// A second walk, through huge arrays, is for the suspects that the first did not reach.
absl::Status FindHolders(JNIEnv* jni, std::span<const Growth> rows,
                         const std::vector<std::vector<Pick>>& picks, int64_t used_bytes,
                         LeakSearch& search) {
  std::vector<jweak> targets;
  for (const std::vector<Pick>& row : picks) {
    for (const Pick& pick : row) targets.push_back(static_cast<jweak>(pick.handle));
  }
  const std::vector<Suspect> whole_rows = search.suspects;
  for (const bool enters_huge_arrays : {false, true}) {
    WEFT_ASSIGN_OR_RETURN(Walk walk, WalkHeap(jni, targets, used_bytes, enters_huge_arrays));
    search.objects_walked += std::ssize(walk.graph.class_of) - 1;
    search.pause_ms += walk.pause_ms;
    search.partial = walk.graph.partial;
    const Holders holders(std::move(walk.graph));
    std::span<const Node> nodes = walk.targets;
    for (size_t i = 0; i < picks.size(); ++i) {
      if (IsMissed(search.suspects[i])) {
        const std::vector<Suspect> shares =
            Attribute(whole_rows[i], rows[i], picks[i], nodes.first(picks[i].size()), holders);
        search.suspects[i] = shares.front();
        search.suspects.insert(search.suspects.end(), shares.begin() + 1, shares.end());
      }
      nodes = nodes.subspan(picks[i].size());
    }
    if (!walk.met_huge_array || std::ranges::none_of(search.suspects, IsMissed)) break;
  }
  return absl::OkStatus();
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

  for (const Growth& growth : growing) {
    const RowHistory& history = *std::ranges::find(run.rows, growth.number, &RowHistory::number);
    search.suspects.push_back(SuspectOf(history, growth, capture));
    search.suspects.back().stacks = stacks_of(growth.number);
  }
  const std::vector<std::vector<Pick>> picks = ledger.Pin(growing);
  const absl::Cleanup unpin = [&] { ledger.Unpin(); };
  if (const absl::Status status = FindHolders(jni, growing, picks, heap.used_bytes, search);
      !status.ok()) {
    search = {std::string(status.message())};
    return;
  }
  const auto first = std::ranges::find_if(search.suspects, IsMissed);
  if (search.partial && first != search.suspects.end()) {
    capture.notes.push_back(absl::StrCat("Growing rows that the heap walk did not reach: ",
                                         std::ranges::count_if(search.suspects, IsMissed),
                                         ". The fastest makes ", first->type, " in ",
                                         first->place.class_name, "#", first->place.method, "."));
  }
}

}  // namespace weft::agent
