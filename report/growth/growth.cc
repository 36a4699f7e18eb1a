#include "report/growth/growth.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <span>
#include <utility>

#include "absl/strings/str_cat.h"
#include "report/growth/trend.h"

namespace weft {
namespace {

constexpr int64_t kLeastCollections = 6;
constexpr int64_t kLeastSeconds = 3;
constexpr double kLeastObjects = 12;
constexpr int64_t kLeastSamples = 5;
constexpr double kLeastBufferBytes = 64 << 10;
constexpr double kLeastBytesToFillAHeap = 1 << 20;

// The first parts hold what was set up, and the last what is still in use.
constexpr int kEarly = 3;
constexpr int kMiddle = 8;
constexpr int kLate = 13;
constexpr int kRecent = 18;

// Whether the row has gone longer without a survivor than its own rhythm explains.
bool HasStopped(const RowHistory& row, int first) {
  int gap = 0;
  int longest_gap = 0;
  for (const Cohort& cohort : std::span(row.cohorts).subspan(first)) {
    if (cohort.samples > 0) longest_gap = std::max(longest_gap, gap);
    gap = cohort.samples > 0 ? 0 : gap + 1;
  }
  return gap > 3 + longest_gap;
}

// The fewest objects that the samples may stand for, at 99%.
double AtLeast(const Cohort& cohort) {
  return cohort.objects *
         std::pow(std::max(1 - 1.25 * std::sqrt(cohort.variance) / cohort.objects, 0.0), 2);
}

// Survivors from all through the run, at a pace that does not fade as a filling cache's does. Where
// old objects also die, as in a cache that evicts, the pace must not rise much either.
std::optional<Growth> SteadyGrowth(const RowHistory& row) {
  const Cohort early = Sum(row, kEarly, kMiddle);
  const Cohort middle = Sum(row, kMiddle, kLate);
  const Cohort late = Sum(row, kLate, kRecent);
  const Cohort steady = Sum(row, kEarly, kRecent);
  const Cohort all = Sum(row, 0, kCohorts);
  if (std::min({early.samples, middle.samples, late.samples}) == 0 ||
      steady.samples < kLeastSamples || all.objects < kLeastObjects || HasStopped(row, kEarly)) {
    return std::nullopt;
  }
  const double noise = 1 + 2 / std::sqrt(early.samples) + 2 / std::sqrt(late.samples);
  // A cache fills fastest at first. A few samples cannot show that such a row has not faded.
  const bool doubtful =
      steady.objects > 2.0 * static_cast<double>(steady.samples) &&
      Sum(row, 0, kEarly).objects / kEarly > 1.5 * steady.objects / (kRecent - kEarly);
  // Noise counts for the row only while a steady pace is the likeliest. Otherwise it counts
  // against.
  const Trend trend = LikeliestTrend(std::span(row.cohorts).subspan(1, kRecent - 1));
  const double late_objects =
      trend == Trend::kFading ? AtLeast(late) : late.objects * (doubtful ? 1 : noise);
  const bool fades =
      late_objects < early.objects / 2 || (doubtful && steady.samples < kLeastObjects);
  const bool evicts = row.died_old > all.objects / 2;
  const double early_objects =
      evicts && trend == Trend::kRising ? AtLeast(early) : early.objects * noise;
  const bool rises = early_objects < late.objects * (evicts ? 0.45 : 0.1);
  const bool mostly_recent = evicts && steady.objects < Sum(row, kRecent, kCohorts).objects / 2;
  if (fades || rises || mostly_recent) return std::nullopt;
  return Growth{row.number, false, steady.bytes * kCohorts / (kRecent - kEarly), kEarly, kRecent};
}

// Whether the row has held the same amount at every collection for a while, although survivors
// were born: each then only replaced another.
bool HasLevelled(const RowHistory& row) {
  constexpr double kLeastShareOfRun = 0.15;
  double least = Sum(row, 0, kCohorts).bytes;
  double most = least;
  int compared = 0;
  for (size_t i = row.levels.size(); i-- > 0;) {
    const Level& level = row.levels[i];
    least = std::min(least, level.bytes);
    most = std::max(most, level.bytes);
    const double born_since =
        Sum(row, static_cast<int>(std::ceil(level.at * kCohorts)), kCohorts).bytes;
    // Garbage could make one or two look level by chance, so those must be closer.
    const double slack = born_since * std::min(++compared, 3) / 12;
    if (level.at <= 1 - kLeastShareOfRun && most - least < slack) return true;
  }
  return false;
}

// A queue whose reader falls ever further behind. Its survivors are only the newest, as in a cache,
// but what it held rose in step with the run, up to what is now known to be live.
std::optional<Growth> BacklogGrowth(const RowHistory& row) {
  constexpr int64_t kLeastBacklogSamples = 50;
  constexpr double kSlack = 0.15;
  const Cohort all = Sum(row, 0, kCohorts);
  if (all.samples < kLeastBacklogSamples || row.levels.empty()) return std::nullopt;
  // The program's start-up is no part of it.
  const Level& first = row.levels.front();
  const double start = first.bytes < all.bytes / 20 && first.at < 2 * kSlack ? first.at : 0;
  const auto in_step = [&](const Level& level) {
    return std::abs(level.bytes / all.bytes - (level.at - start) / (1 - start)) < kSlack;
  };
  const auto telling = [&](const Level& level) { return level.at > start + kSlack; };
  if (std::ranges::count_if(row.levels, telling) < 3 || row.levels.back().at < 0.55 ||
      !std::ranges::all_of(row.levels, in_step)) {
    return std::nullopt;
  }
  return Growth{row.number, false, all.bytes};
}

// Survivors from some point on. A cache that keeps only the newest looks the same, except that its
// older objects have been seen to die, at about the pace at which these were born.
std::optional<Growth> LateGrowth(const RowHistory& row, const RunHistory& run) {
  int first = kEarly;
  while (first < kCohorts && row.cohorts[first].samples == 0) ++first;
  if (first < kEarly + 2 || first > kCohorts * 3 / 4) return std::nullopt;
  const int half = (first + kCohorts) / 2;
  const Cohort since = Sum(row, first, kCohorts);
  const double older = Sum(row, first, half).objects;
  // Few objects can die old in a few collections. One that found the row empty then has to tell.
  const auto before = [&](const Level& level) { return level.at * kCohorts <= first; };
  const auto held_much = [&](const Level& level) {
    return before(level) && level.bytes > since.bytes / 5;
  };
  const bool long_enough =
      (run.collections_since[first] >= kLeastCollections &&
       run.collections_since[half] >= kLeastCollections / 2) ||
      (run.settled_ms * (kCohorts - first) / kCohorts >= kLeastSeconds * 1000 &&
       std::ranges::any_of(row.levels, before) && std::ranges::none_of(row.levels, held_much));
  if (!long_enough || since.samples < kLeastObjects ||
      row.died_old > since.objects * first / (kCohorts - first) / 3 || HasStopped(row, first) ||
      std::min(older, since.objects - older) < since.objects / 5) {
    return std::nullopt;
  }
  return Growth{row.number, false, since.bytes * kCohorts / (kCohorts - first), first, kCohorts};
}

// One array replaced by ever larger ones, at the pace of steady filling, with the next not overdue.
std::optional<Growth> BufferGrowth(const RowHistory& row, std::vector<SizeStep> steps) {
  std::ranges::sort(steps, {}, [](const SizeStep& step) { return std::pair(step.at, step.bytes); });
  double largest = 0;
  std::erase_if(steps, [&](const SizeStep& step) {
    const bool larger = step.bytes >= largest * 1.15;
    if (larger) largest = step.bytes;
    return !larger;
  });
  // A string that is rebuilt with each addition passes through builders of twice its size.
  const bool rebuilt =
      row.cohorts.back().bytes >= row.largest_live_bytes && row.largest_live_bytes * 2.1 >= largest;
  if (steps.size() < 3 || largest < kLeastBufferBytes ||
      (row.largest_live_bytes < largest && !rebuilt))
    return std::nullopt;
  const SizeStep& last = steps.back();
  const SizeStep& before = steps.end()[-2];
  const double factor = std::min(last.bytes / before.bytes, 2.5);
  const double interval = last.at - before.at;
  // An array of references may be a list that finished filling; it grows in smaller steps.
  const std::string_view type = row.identity->type;
  const double earliest = type.find('.') == type.npos ? 0.42 : 0.6;
  const bool sudden = interval < last.at * (1 - 1 / factor) / 4;
  const bool overdue = 1 - last.at > 1.3 * interval * factor + 0.05;
  if (last.at < earliest || sudden || overdue) return std::nullopt;
  return Growth{row.number, true, row.largest_live_bytes};
}

}  // namespace

Cohort Sum(const RowHistory& row, int first, int end) {
  Cohort sum;
  for (const Cohort& cohort : std::span(row.cohorts).subspan(first, end - first)) {
    sum = {sum.objects + cohort.objects, sum.bytes + cohort.bytes, sum.samples + cohort.samples,
           sum.variance + cohort.variance};
  }
  return sum;
}

std::string WhyTooShort(const RunHistory& run) {
  if (run.out_of_memory || run.settled_collections >= kLeastCollections ||
      run.settled_ms >= kLeastSeconds * 1000)
    return "";
  return absl::StrCat("the run was too short; it takes ", kLeastCollections, " collections or ",
                      kLeastSeconds, " seconds of work after warm-up");
}

std::vector<Growth> FindGrowth(const RunHistory& run) {
  // Several lines may take turns to make one buffer grow.
  using Family = std::pair<std::string_view, std::string_view>;
  std::map<Family, std::vector<SizeStep>> steps;
  double live_bytes = 0;
  for (const RowHistory& row : run.rows) {
    live_bytes += Sum(row, 0, kCohorts).bytes;
    if (row.size_steps.empty()) continue;
    std::vector<SizeStep>& family = steps[{row.identity->class_name, row.identity->type}];
    family.insert(family.end(), row.size_steps.begin(), row.size_steps.end());
  }
  // If all the collections came at once, the rest of a short run is a mere moment, such as its
  // exit.
  const bool spans_the_run = run.out_of_memory || run.settled_ms >= kLeastSeconds * 1000 ||
                             run.collections_since[kMiddle] >= kLeastCollections / 2;
  std::vector<Growth> found;
  for (const RowHistory& row : run.rows) {
    std::optional<Growth> growth = spans_the_run ? SteadyGrowth(row) : std::nullopt;
    if (!growth) growth = LateGrowth(row, run);
    if (!growth) growth = BacklogGrowth(row);
    if (growth && HasLevelled(row)) growth.reset();
    if (!growth && row.largest_live_bytes >= kLeastBufferBytes) {
      growth = BufferGrowth(row, row.size_steps);
      if (!growth)
        growth = BufferGrowth(row, steps[{row.identity->class_name, row.identity->type}]);
    }
    // A collector that thrashes distorts the clock, and whatever filled the heap is to blame
    // anyway.
    const Cohort all = Sum(row, 0, kCohorts);
    if (!growth && run.out_of_memory &&
        all.bytes > std::max(live_bytes / 10, kLeastBytesToFillAHeap)) {
      growth = {row.number, row.largest_live_bytes > all.bytes / 2, all.bytes};
    }
    if (growth) found.push_back(*growth);
  }
  std::ranges::stable_sort(found, std::greater(), &Growth::bytes_per_run);
  return found;
}

}  // namespace weft
