#include "report/words/overview.h"

#include <algorithm>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "report/words/figures.h"

namespace weft {
namespace {

int64_t BytesIn(const Snapshot& snapshot) { return snapshot.census.nodes.front().bytes; }

// The one that the holders are from: not the last, if the program had taken itself apart by then.
const Snapshot& TellingCensus(const std::vector<Snapshot>& all) {
  const bool taken_apart = all.size() > 1 && all.back().reason == kAtExit &&
                           BytesIn(all.back()) < BytesIn(all.end()[-2]) / 2;
  return taken_apart ? all.end()[-2] : all.back();
}

}  // namespace

Tone ToneOfAnswer(const Report& report) {
  if (!report.leaks.empty()) return Tone::kBad;
  return report.judged && std::ranges::all_of(report.not_judged, &std::string::empty)
             ? Tone::kGood
             : Tone::kUnsure;
}

std::string ReachableSentence(const Report& report) {
  constexpr int64_t kRecentMillis = 5000;
  std::vector<const Capture*> counted;
  int64_t bytes = 0;
  for (const Capture& jvm : report.jvms) {
    if (jvm.heap.snapshots.empty() || jvm.heap.most_bytes == 0) continue;
    counted.push_back(&jvm);
    bytes += BytesIn(TellingCensus(jvm.heap.snapshots));
  }
  if (counted.empty()) return "";
  std::string text = absl::StrCat("Reachable objects take ", ByteSize(bytes));
  if (report.jvms.size() > 1)
    return absl::StrCat(text, " in ", Counted(std::ssize(counted), "JVM"), ".");
  const HeapSeries& heap = counted.front()->heap;
  const auto percent = static_cast<int64_t>(100.0 * bytes / heap.most_bytes);
  absl::StrAppend(&text, ", ", percent == 0 ? "under 1" : absl::StrCat(percent),
                  "% of the heap's limit of ", ByteSize(heap.most_bytes), ".");
  const Snapshot& census = TellingCensus(heap.snapshots);
  if (&census != &heap.snapshots.back() ||
      counted.front()->uptime_ms - census.at.uptime_ms > kRecentMillis) {
    absl::StrAppendFormat(&text, " They were counted %.1f s into the run.",
                          static_cast<double>(census.at.uptime_ms) / 1000);
  }
  return text;
}

}  // namespace weft
