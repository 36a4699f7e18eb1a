#include "verdict/series/growth.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <vector>

#include "verdict/series/paths.h"

namespace weft::verdict {
namespace {

// Smaller buffers are replaced by larger ones now and then in any program.
constexpr double kSmallestBufferInSteps = 1 << 20;
// What gains less in a round is chance, or a table that has met nearly all its keys.
constexpr double kMostRunsPerGain = 64;

std::vector<double> Column(const Readings& readings, auto&& amount) {
  std::vector<double> column;
  for (const Reading& reading : readings) column.push_back(std::invoke(amount, reading));
  return column;
}

std::vector<double> WorkClock(const Readings& readings) {
  return Column(readings, [](const Reading& reading) { return reading.at.work_ms; });
}

Trend BestTrend(const History& history, const Readings& readings,
                const std::vector<double>& amounts) {
  if (history.IsOfRounds()) return TrendInRounds(readings, amounts);
  return history.IsOfDumps() ? TrendOfFew(WorkClock(readings), amounts)
                             : TrendInRun(readings, amounts);
}

// A census folds a light structure into its parent, so the readings before its first do not say
// that it was empty. Taken for that, they would make a step of the first one, and so a bend.
Trend TrendSinceFirstSeen(const Readings& readings, const std::vector<double>& amounts) {
  constexpr ptrdiff_t kFewestSightings = 5;
  const auto first = std::ranges::find_if(readings, std::mem_fn(&Reading::structures));
  const ptrdiff_t unseen = first - readings.begin();
  if (unseen == 0 || readings.end() - first < kFewestSightings ||
      first->at.work_ms * 2 > readings.back().at.work_ms)
    return {};
  Trend trend = TrendOf(std::span<const double>(WorkClock(readings)).subspan(unseen),
                        std::span(amounts).subspan(unseen));
  trend.from += unseen;
  return trend;
}

const Reading& FirstSighting(const Readings& readings, size_t from) {
  return *std::find_if(readings.begin() + static_cast<ptrdiff_t>(from), readings.end() - 1,
                       std::mem_fn(&Reading::structures));
}

// What a structure weighs when it is made is no growth. Otherwise a table of one size, with a field
// that counts its uses, would seem to gain both entries and bytes.
const Reading& StartOfGrowth(const History& history, const Readings& readings, size_t from) {
  const Reading& first = FirstSighting(readings, from);
  return history.IsOfRounds() || history.IsOfDumps() || &first == &readings.back() ? readings[from]
                                                                                   : first;
}

// A field that ever more of its owners fill in is bounded by their number. If that grows too, the
// structure that holds them is the one to blame.
bool OnlyMultiplies(const History& history, const Readings& readings, size_t from,
                    double Reading::*amount) {
  const Reading& first = FirstSighting(readings, from);
  const Reading& last = readings.back();
  // An earlier dump does not have a structure that was still nearly empty.
  if (&first == &last && history.IsOfDumps())
    return last.structures > 1 && last.entries < last.structures * kManyEntries;
  const double each_before = first.*amount / std::max(first.structures, 1.0);
  const auto each_grew = [&](const Reading& reading, double owners) {
    return reading.*amount - each_before * owners > std::abs(reading.*amount - first.*amount) / 2;
  };
  if (each_grew(last, last.structures)) return false;
  // Beside a few, one or two more may turn up by chance, as the values of thread locals do. So the
  // census before decides, unless censuses are as few as rounds.
  const Reading& before = readings.end()[-2];
  if (last.structures >= kManyEntries || last.structures <= before.structures ||
      history.IsOfDumps())
    return true;
  return !each_grew(history.IsOfRounds() ? last : before, std::max(before.structures, 1.0));
}

// It gains a few light entries, and its weight is in others that have stopped growing: a database
// has loaded one table, and opens two more.
bool WasFilledEarlier(const History& history, const Readings& readings, const Growth& growth) {
  return growth.Entries() < kManyEntries &&
         growth.to.own_bytes - growth.from.own_bytes < growth.Bytes() / 2 &&
         BestTrend(history, readings, Column(readings, &Reading::bytes)).course == Course::kLevel;
}

// What it gained, a neighbour lost step by step: a cache promotes entries, or a batch works through
// its input.
bool OnlyMoved(const History& history, const Readings& readings, int64_t node,
               const Growth& growth) {
  const size_t last = readings.back().snapshot;
  const Census& census = history.snapshots()[last].census;
  while (node != 0) {
    node = census.nodes[node].parent;
    const auto lost = [&](const Reading& own) {
      return own.bytes - history.At(history.KeyOf(last, node), own.snapshot).bytes;
    };
    const double loss = lost(growth.to) - lost(growth.from);
    if (loss > growth.Bytes() / 2 && loss < growth.Bytes() * 2 &&
        BestTrend(history, readings, Column(readings, lost)).course >= growth.course) {
      return true;
    }
  }
  return false;
}

}  // namespace

Trend TrendInRun(const Readings& readings, const std::vector<double>& amounts) {
  const Trend by_time = TrendOf(WorkClock(readings), amounts);
  if (by_time.course == Course::kSteady) return by_time;
  const int64_t start_up = readings.front().at.allocated_bytes;
  double most = 0;
  const std::vector<double> load = Column(readings, [&](const Reading& reading) {
    return most = std::max<double>(most, reading.at.allocated_bytes - start_up);
  });
  const Trend by_load = TrendOf(load, amounts);
  if (by_load.course != Course::kSteady) return by_time;
  // Where the last third has only the last census, the one before stands for its start.
  const auto last_third = std::find_if(
      readings.begin(), readings.end() - 2,
      [&](const Reading& each) { return each.at.work_ms * 3 >= readings.back().at.work_ms * 2; });
  if (amounts[last_third - readings.begin()] < amounts.back()) return by_load;
  // The load has ended. It was a test that found a leak, or the loading of data. If most of what it
  // allocated is still here, it was the second.
  const double kept = readings.back().bytes - readings[by_load.from].bytes;
  const bool was_loading = kept * 2 > load.back() - load[by_load.from];
  return was_loading ? by_time : Trend{Course::kUneven, by_load.from};
}

Trend TrendInRounds(const Readings& readings, const std::vector<double>& amounts) {
  size_t from = readings.size() - 1;
  for (; from > 0; --from) {
    const int64_t runs =
        (readings[from].at.work_ms - readings[from - 1].at.work_ms) / kMillisPerRun;
    if ((amounts[from] - amounts[from - 1]) * kMostRunsPerGain < static_cast<double>(runs)) break;
  }
  return {from + 1 < readings.size() ? Course::kSteady : Course::kLevel, from};
}

double Growth::Seconds() const {
  return static_cast<double>(std::max<int64_t>(to.at.uptime_ms - from.at.uptime_ms, 1)) / 1000;
}

Growth GrowthOf(const History& history, size_t last, int64_t node, bool however) {
  const Readings readings = history.Of(history.KeyOf(last, node), last);
  const bool pile = IsPile(history.snapshots()[last].census, node);
  Growth growth;
  for (const auto amount : {&Reading::entries, &Reading::own_bytes}) {
    // Where entries do grow they tell best, since the arrays for them grow in leaps.
    if (growth.course != Course::kLevel) break;
    const std::vector<double> amounts = Column(readings, amount);
    Trend trend = BestTrend(history, readings, amounts);
    if (trend.course != Course::kSteady && !history.IsOfRounds() && !history.IsOfDumps()) {
      const Trend since = TrendSinceFirstSeen(readings, amounts);
      if (since.course == Course::kSteady) trend = since;
    }
    if (!history.IsOfRounds() && amount == &Reading::own_bytes && readings.back().entries == 0 &&
        amounts.back() >= kSmallestBufferInSteps && GrowsInSteps(WorkClock(readings), amounts)) {
      trend.course = Course::kSteady;
    }
    if (trend.course == Course::kLevel ||
        (!pile && !however && OnlyMultiplies(history, readings, trend.from, amount)))
      continue;
    growth = {trend.course, StartOfGrowth(history, readings, trend.from), readings.back(),
              std::is_sorted(amounts.begin() + static_cast<ptrdiff_t>(trend.from), amounts.end())};
  }
  // More rounds, and a collection, can settle such doubts.
  if (history.IsOfRounds()) return growth;
  if (growth.course == Course::kLevel || growth.Bytes() <= 0 || growth.IsMostlyDoomed() ||
      WasFilledEarlier(history, readings, growth) || OnlyMoved(history, readings, node, growth)) {
    return {};
  }
  return growth;
}

}  // namespace weft::verdict
