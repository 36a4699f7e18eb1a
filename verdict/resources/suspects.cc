#include "verdict/resources/suspects.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/strings/str_cat.h"
#include "analysis/places.h"
#include "verdict/resources/outlook.h"
#include "verdict/series/growth.h"
#include "verdict/series/paths.h"

namespace weft::verdict {
namespace {

// Any program opens a few more files, and starts a few more threads, as its code first runs.
constexpr double kFewestGained = 10;
// The JVM starts threads of its own as it needs them, and frameworks generate classes.
constexpr double kManyGained = 100;
constexpr double kLeastBytesGained = 256 << 10;
constexpr double kMuchBytesGained = 16 << 20;
// How many blocks of memory, or threads, one cleaner may release.
constexpr double kMostPerCleaner = 8;
constexpr double kExhaustedShare = 0.97;

bool ShowsTrend(const std::vector<const ResourceReading*>& readings, int64_t work_ms) {
  return readings.size() >= kFewestPoints && readings.back()->at.work_ms >= work_ms / 2 &&
         readings.end()[-static_cast<ptrdiff_t>(kFewestPoints)]->at.work_ms >=
             readings.back()->at.work_ms / 5;
}

bool IsMuch(const ResourceLine& line, double gain) {
  return gain >= (IsInBytes(line.resource) ? kMuchBytesGained : kManyGained);
}

class SuspectFinder {
 public:
  SuspectFinder(const Evidence& evidence, Findings& found)
      : evidence_(evidence),
        series_(*evidence.capture.resources),
        finder_(evidence.capture, evidence.ownership),
        found_(found) {}

  std::vector<ResourceSuspect> Run() {
    std::vector<const ResourceReading*> all;
    std::vector<const ResourceReading*> counted;
    for (const ResourceReading& reading : series_.readings) {
      if (reading.at.uptime_ms > evidence_.uptime_ms) continue;
      all.push_back(&reading);
      if (reading.counted) counted.push_back(&reading);
    }
    if (all.empty() || !evidence_.worked_enough) return {};
    const int64_t work_ms = all.back()->at.work_ms;
    const auto& readings = ShowsTrend(counted, work_ms * 3 / 2) ? counted : all;
    if (!ShowsTrend(readings, work_ms)) return {};
    std::vector<ResourceSuspect> suspects;
    for (ResourceLine& line : LinesOver(evidence_.capture, finder_, readings)) {
      if (Leaks(line)) suspects.push_back(DescribeSuspect(evidence_, std::move(line)));
    }
    SortSuspects(suspects);
    return suspects;
  }

 private:
  // What has reached its limit stands still, and has leaked if it grew steadily until then.
  void AllowForExhaustion(ResourceLine& line) const {
    const auto full = std::ranges::find_if(line.stocks, [&](const Stock& stock) {
      return stock.amount >= line.Last().amount * kExhaustedShare;
    });
    ResourceLine stopped = line;
    stopped.trend =
        TrendOfLine(line, &Stock::amount, std::max<size_t>(full - line.stocks.begin(), 1));
    stopped.full_at_ms = full->at.uptime_ms;
    if (stopped.trend.course != Course::kSteady) return;
    const std::optional<Outlook> outlook = OutlookOf(stopped, series_);
    if (outlook && outlook->room <= line.Last().amount * (1 - kExhaustedShare))
      line = std::move(stopped);
  }

  // One block that is replaced by ever larger ones.
  static void AllowForDoubling(ResourceLine& line) {
    std::vector<double> clock;
    std::vector<double> sizes;
    for (const Stock& stock : line.stocks) {
      clock.push_back(static_cast<double>(stock.at.work_ms));
      sizes.push_back(stock.amount);
    }
    if (!IsInBytes(line.resource) || line.Last().pieces >= kFewestGained ||
        !GrowsInSteps(clock, sizes))
      return;
    const size_t late = std::ranges::upper_bound(clock, clock.back() / 4) - clock.begin();
    line.trend = {Course::kSteady, std::max<size_t>(late, 1) - 1};
  }

  // Whether cleaners or finalizers whose objects are unreachable have piled up in step with it.
  bool KeepsPaceWithCleaners(const ResourceLine& line) const {
    const Census& census = evidence_.TheSnapshot().census;
    for (int64_t node = 1; node < std::ssize(census.nodes); ++node) {
      if (static_cast<double>(census.nodes[node].doomed) < kFewestGained) continue;
      const Readings readings = evidence_.history.Of(
          evidence_.history.KeyOf(*evidence_.snapshot, node), *evidence_.snapshot);
      std::vector<double> doomed;
      for (const Reading& reading : readings) doomed.push_back(reading.doomed);
      const auto first =
          std::ranges::lower_bound(readings, line.First().at.uptime_ms, {},
                                   [](const Reading& each) { return each.at.uptime_ms; });
      if (first == readings.end() || TrendInRun(readings, doomed).course != Course::kSteady)
        continue;
      const double each = line.Gain(&Stock::pieces) / (doomed.back() - first->doomed);
      if (each > 0.5 && each < kMostPerCleaner + 0.5 && std::abs(each - std::round(each)) < 0.15)
        return true;
    }
    return false;
  }

  // The census shows no owner for most native memory, and a thread keeps its own. A cleaner may end
  // a thread only if that is idle, so there it takes a collection to know.
  bool MayAwaitCleaners(const ResourceLine& line) {
    const bool threads = line.resource == Resource::kThreads;
    const auto is_known = [&](const Holding* holding) {
      return series_.sources[holding->source].declared || (!threads && holding->node != 0);
    };
    if (!evidence_.snapshot || !(threads || IsInBytes(line.resource)) || !line.within.empty() ||
        std::ranges::any_of(line.Last().holdings, is_known) || !KeepsPaceWithCleaners(line))
      return false;
    if (threads) {
      DropThreadPile(found_);
      found_.unclear.emplace_back(Subject(line));
    } else {
      found_.excused.push_back({Subject(line), 0,
                                "unreachable objects wait for their cleaners at the same pace",
                                TakenBy(line, series_).front()});
    }
    return true;
  }

  bool HasGainedEnough(const ResourceLine& line) const {
    if (line.Gain() <= line.Last().error) return false;
    if (IsMuch(line, line.Gain())) return true;
    if (IsInBytes(line.resource))
      return line.Gain() >= kLeastBytesGained && line.Gain(&Stock::pieces) >= kFewestGained;
    return line.place && line.Gain() >= kFewestGained &&
           TakenBy(line, series_).front().kind != kGeneratedClass;
  }

  std::string Subject(const ResourceLine& line) const {
    if (!line.place && !line.within.empty()) return absl::StrCat("the stock of each ", line.within);
    return NameOf({.resource = line.resource, .place = line.place});
  }

  void NoteGarbage(ResourceLine line) {
    line.trend = TrendOfLine(line, &Stock::garbage, line.stocks.size());
    if (line.trend.course != Course::kSteady || !IsMuch(line, line.Gain(&Stock::garbage))) return;
    found_.excused.push_back(
        {Subject(line), 0, "it is unreachable, and only waits for the collector",
         Taken{line.resource, series_.sources[line.Last().holdings.front()->source].kind,
               std::llround(line.Last().garbage)}});
  }

  bool Leaks(ResourceLine& line) {
    if (line.trend.course != Course::kSteady) AllowForExhaustion(line);
    if (line.trend.course != Course::kSteady) AllowForDoubling(line);
    if (line.trend.course == Course::kLevel || !HasGainedEnough(line)) {
      NoteGarbage(line);
      return false;
    }
    const bool doubtful = line.Last().doubtful > line.Last().amount / 2;
    if (line.trend.course == Course::kSteady && !doubtful) return !MayAwaitCleaners(line);
    if (line.trend.course != Course::kFading && IsMuch(line, line.Gain())) {
      const ResourceSuspect suspect = DescribeSuspect(evidence_, line);
      if (suspect.excuse.empty()) found_.unclear.emplace_back(Subject(line));
    }
    return false;
  }

  const Evidence& evidence_;
  const ResourceSeries& series_;
  const LineFinder finder_;
  Findings& found_;
};

}  // namespace

std::vector<ResourceSuspect> FindSuspects(const Evidence& evidence, Findings& found) {
  return evidence.capture.resources ? SuspectFinder(evidence, found).Run()
                                    : std::vector<ResourceSuspect>();
}

void SortSuspects(std::vector<ResourceSuspect>& suspects) {
  std::ranges::stable_sort(suspects, {}, [](const ResourceSuspect& each) {
    return std::tuple(!each.line.within.empty(), each.line.resource,
                      each.leak.taken.front().kind == kGeneratedClass,
                      -each.leak.taken.front().per_minute);
  });
}

void DropThreadPile(Findings& found) {
  std::erase_if(found.findings,
                [](const Findings::Finding& each) { return each.leak.holder == kRunningThread; });
}

std::string NameOf(const Leak& leak) {
  if (!leak.holder.empty() && leak.holder != kRunningThread) return leak.holder;
  return leak.place ? absl::StrCat("what ", PlaceName(*leak.place), " acquires")
                    : "what no line was seen to acquire";
}

}  // namespace weft::verdict
