#include "cli/top/frame.h"

#include <algorithm>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "cli/common/agent_launch.h"
#include "report/metrics/stocks.h"
#include "report/words/figures.h"
#include "report/words/overview.h"
#include "report/words/resources.h"
#include "report/words/verdict.h"

namespace weft {
namespace {

// What is shown, the least needed first.
struct Detail {
  // False once only the first verdict is left.
  bool Lessen() {
    if (holders > 0) {
      --holders;
    } else if (background) {
      background = false;
    } else if (verdicts > 1) {
      --verdicts;
    } else {
      return false;
    }
    return true;
  }

  size_t holders = 10;
  bool background = true;  // The resources, resident memory and Weft's pauses.
  size_t verdicts = 10;
};

// `45 s`, `12 min`, `3 h 5 min`.
std::string Elapsed(int64_t millis) {
  const int64_t seconds = std::max<int64_t>(millis, 0) / 1000;
  if (seconds < 120) return absl::StrCat(seconds, " s");
  if (seconds < 3600) return absl::StrCat(seconds / 60, " min");
  return absl::StrCat(seconds / 3600, " h ", seconds / 60 % 60, " min");
}

// What no `[[resource]]` table names goes by the resource's own name, and comes after what one
// does.
bool IsOfNoKind(const Taken& stock) {
  return stock.kind == kPlatformThread || stock.kind == "descriptor";
}

std::string OffHeapSentence(const Capture& jvm) {
  std::vector<Taken> stocks = StocksOf(jvm);
  std::erase_if(stocks, [](const Taken& stock) {
    return stock.amount == 0 || !IsWorthShowing(stock.amount, stock.error);
  });
  std::ranges::stable_sort(
      stocks, {}, [](const Taken& stock) { return std::pair(stock.resource, IsOfNoKind(stock)); });
  std::vector<std::string> amounts;
  for (const Taken& stock : stocks) {
    const bool is_rest =
        IsOfNoKind(stock) && std::ranges::count(stocks, stock.resource, &Taken::resource) > 1;
    amounts.push_back(absl::StrCat(
        stock.error > 0 ? "about " : "",
        IsInBytes(stock.resource)
            ? absl::StrCat(ByteSize(stock.amount), " in ", Counted(stock.pieces, stock.kind))
            : Counted(stock.amount, (is_rest ? "other " : "") + stock.kind)));
  }
  return amounts.empty() ? "" : absl::StrCat("Off the heap: ", absl::StrJoin(amounts, ", "), ".");
}

class FrameWriter {
 public:
  FrameWriter(const Sight& sight, int64_t now_ms, size_t columns, Palette palette)
      : sight_(sight), now_ms_(now_ms), columns_(columns), palette_(palette) {}

  std::vector<std::string> Lines(Detail detail) {
    lines_.clear();
    AddHead();
    if (!sight_.report) return lines_;
    const Report& report = *sight_.report;
    lines_.emplace_back();
    AddVerdicts(report, detail.verdicts);
    lines_.emplace_back();
    AddHeap(report);
    if (detail.background) AddOffHeap(report);
    AddHolders(report, detail.holders);
    if (!lines_.back().empty()) lines_.emplace_back();
    if (detail.background) AddCost(report.jvms.front().heap);
    Add("Next: weft report " + QuoteWord(sight_.folder), Tone::kFaint);
    return lines_;
  }

 private:
  void Add(std::string_view text, Tone tone = Tone::kPlain, size_t indent = 2) {
    if (text.empty()) return;
    for (const std::string& line : Wrapped(text, columns_, indent))
      lines_.push_back(palette_.Paint(tone, line));
  }

  void AddHead() {
    if (sight_.report) {
      const Capture& jvm = sight_.report->jvms.front();
      const auto age = [&](int64_t at_ms) { return Elapsed(now_ms_ - jvm.start_time_ms - at_ms); };
      const std::vector<Snapshot>& censuses = jvm.heap.snapshots;
      Add(absl::StrCat(jvm.main.substr(jvm.main.rfind('/') + 1), " (process ", sight_.pid,
                       "), watched for ", sight_.ended ? Elapsed(jvm.uptime_ms) : age(0),
                       ". Captured ", age(jvm.uptime_ms), " ago",
                       censuses.empty()
                           ? "."
                           : absl::StrCat("; census ", age(censuses.back().at.uptime_ms), " ago.")),
          Tone::kStrong);
      if (sight_.ended)
        Add(jvm.reason == "detach" ? "Weft has detached." : "The JVM has ended.", Tone::kUnsure);
    } else if (sight_.ended) {
      Add(absl::StrCat("Process ", sight_.pid, " has ended, and left no capture."), Tone::kUnsure);
    } else if (sight_.trouble.ok()) {
      Add(absl::StrCat("Process ", sight_.pid, " is watched, but has no capture in ", sight_.folder,
                       " yet. One comes with each interval, unless that is off. To take one now: "
                       "weft dump ",
                       sight_.pid));
    }
    Add(sight_.trouble.message(), Tone::kUnsure);
  }

  void AddVerdicts(const Report& report, size_t most) {
    Add(OverallVerdict(report), ToneOfAnswer(report));
    const std::vector<std::string> excuses = Excuses(report);
    const size_t all = report.leaks.size() + excuses.size();
    for (size_t i = 0; i < std::min(most, all); ++i) {
      if (i >= report.leaks.size()) {
        Add(excuses[i - report.leaks.size()]);
        continue;
      }
      const Verdict verdict = VerdictOn(report.leaks[i], report);
      Add(absl::StrCat(i + 1, ". ", verdict.headline), Tone::kStrong, 5);
      Add("   " + verdict.holder, Tone::kPlain, 5);
      if (!verdict.outlook.empty()) Add("   " + verdict.outlook, Tone::kBad, 5);
    }
    if (all > most) Add(absl::StrCat("... and ", all - most, " more"), Tone::kFaint);
  }

  void AddHeap(const Report& report) {
    const Capture& jvm = report.jvms.front();
    Add(ReachableSentence(report));
    if (jvm.heap.snapshots.empty() && jvm.heap.most_bytes > 0 && !sight_.ended)
      Add(absl::StrCat("The heap has not been counted yet. To count it now: weft dump ",
                       sight_.pid));
  }

  void AddOffHeap(const Report& report) {
    Add(OffHeapSentence(report.jvms.front()));
    for (const MemoryAccount& account : report.accounts) AddAccount(account);
  }

  // The parts that grow have a line each, and the others share one.
  void AddAccount(const MemoryAccount& account) {
    Add(absl::StrCat("Resident memory, ", ByteSize(account.resident_bytes), ":"), Tone::kStrong);
    std::vector<std::string> level;
    for (const AccountPart& part : account.parts) {
      const std::string size =
          absl::StrCat(absl::StrReplaceAll(part.name, {{"_", " "}}), " ", ByteSize(part.bytes));
      if (part.bytes_per_minute) {
        Add(absl::StrCat("  ", size, ", growing by ", ByteSize(*part.bytes_per_minute),
                         " a minute"),
            Tone::kUnsure, 4);
      } else {
        level.push_back(size);
      }
    }
    if (!level.empty()) Add("  " + absl::StrJoin(level, ", "));
  }

  void AddHolders(const Report& report, size_t most) {
    if (most == 0 || report.holders.empty()) return;
    Add("Largest holders:", Tone::kStrong);
    for (size_t i = 0; i < std::min(most, report.holders.size()); ++i)
      Add("  " + HolderLine(report.holders[i], report), Tone::kPlain, 4);
  }

  void AddCost(const HeapSeries& heap) {
    if (heap.censuses_taken == 0) return;
    Add(absl::StrCat(Counted(heap.censuses_taken, "census"), " stopped the program for ",
                     Grouped(heap.total_pause_us / 1000), " ms in all, and ",
                     Grouped(heap.longest_pause_us / 1000), " ms at the longest."),
        Tone::kFaint);
  }

  const Sight& sight_;
  const int64_t now_ms_;
  const size_t columns_;
  const Palette palette_;
  std::vector<std::string> lines_;
};

}  // namespace

std::string TopFrame(const Sight& sight, int64_t now_ms, Window window, Palette palette) {
  FrameWriter writer(sight, now_ms, window.columns, palette);
  Detail detail;
  std::vector<std::string> lines = writer.Lines(detail);
  while (lines.size() > window.rows && detail.Lessen()) lines = writer.Lines(detail);
  lines.resize(std::min(lines.size(), window.rows));
  return absl::StrJoin(lines, "\n") + "\n";
}

}  // namespace weft
