#include "agent/census/schedule/schedule.h"

#include <algorithm>
#include <utility>

#include "base/trend.h"

namespace weft::agent {
namespace {

// In a young run, after this much work. A cheap one may follow any collection.
constexpr int64_t kFirstGapMillis = 250;
constexpr int64_t kLongestCheapGapMillis = 60'000;
// A long run spends at most a thousandth of its time on them.
constexpr int64_t kTimePerCostAtLength = 1000;
// Once they add up to much, the program runs between two censuses for this many times the pause,
// and for this many times all the work.
constexpr int64_t kRestPerPause = 8;
constexpr int64_t kRestPerCost = 2;
constexpr int64_t kFreeCostMillis = 250;
constexpr int kFreeAttempts = 8;
constexpr int64_t kCheapCostMillis = 25;

// A busy machine may be to blame for long pauses in a row that come to less than about this.
constexpr int64_t kLongPausesMillis = 3 * Schedule::kBriefPauseMillis;
// It may be to blame for more, where a heap of that size has had a brief census before.
constexpr int kMostDoubtedPauses = 6;

// Fewer levels rise by chance, where a concurrent collector leaves megabytes more or less.
constexpr size_t kFewestRisingLevels = 6;
constexpr int64_t kShortestRiseMillis = 2000;
constexpr int64_t kLeastGrowthBytes = 64 << 10;  // From one long census to the next.
constexpr size_t kMostLevels = 48;

}  // namespace

size_t LeastMissed(const std::vector<int64_t>& work_ms) {
  const auto harm = [&](size_t i) {
    const int64_t age = work_ms.back() - work_ms[i] + work_ms.back() / 8 + 1;
    return static_cast<double>(work_ms[i + 1] - work_ms[i - 1]) / static_cast<double>(age);
  };
  size_t best = 1;
  for (size_t i = 2; i + 3 < work_ms.size(); ++i) {
    if (harm(i) < harm(best)) best = i;
  }
  return best;
}

void Schedule::NoteLevel(int64_t bytes) {
  level_ = bytes;
  floor_ = std::min(floor_.value_or(bytes), bytes);
  collected_ = true;
  pressure_level_ = std::min(pressure_level_, bytes);
  if (bytes < dear_level_ / 2) dear_ = following_ = false;
}

int64_t Schedule::Rest() const {
  return std::max(pause_ms_ * kRestPerPause, cost_ms_ * kRestPerCost);
}

int64_t Schedule::Gap(int64_t work_ms, bool growth) const {
  const bool cheap = cost_ms_ <= kCheapCostMillis || following_;
  const int64_t dense = work_ms / (cheap ? 6 : 4);
  const bool level = !growth && !following_ && attempts_ >= kFreeAttempts;
  const int64_t sparse = std::clamp(cost_ms_ * kTimePerCostAtLength, dense, work_ms * 3 / 10);
  return std::min(level ? sparse : dense,
                  std::max(kLongestCheapGapMillis, cost_ms_ * kTimePerCostAtLength));
}

bool Schedule::KeepsRising() const {
  std::vector<double> clock;
  std::vector<double> bytes;
  for (const HeapLevel& level : levels_) {
    clock.push_back(static_cast<double>(level.work_ms));
    bytes.push_back(static_cast<double>(level.bytes));
  }
  const Trend trend = TrendOf(clock, bytes);
  const HeapLevel& from = levels_[trend.from];
  const HeapLevel& last = levels_.back();
  if (last.bytes - std::max(from.bytes, disproved_level_) < least_rise_) return false;
  // There is no time to be sure of a heap that is nearly full, and fuller than ever.
  if (last.bytes > most_bytes_ / 8 * 7 && bytes.back() == std::ranges::max(bytes)) return true;
  return trend.course == Course::kSteady && levels_.size() - trend.from >= kFewestRisingLevels &&
         last.uptime_ms - from.uptime_ms >= kShortestRiseMillis;
}

void Schedule::CloseLevel(const Progress& now) {
  const int64_t since = levels_.empty() ? 0 : levels_.back().work_ms;
  const int64_t gap = std::clamp(since / 8, kFirstGapMillis, kLongestCheapGapMillis);
  if (!floor_ || now.work_ms < since + gap) return;
  levels_.push_back({now.uptime_ms, now.work_ms, *std::exchange(floor_, std::nullopt)});
  following_ |= dear_ && KeepsRising();
  if (levels_.size() <= kMostLevels) return;
  std::vector<int64_t> times;
  for (const HeapLevel& each : levels_) times.push_back(each.work_ms);
  levels_.erase(levels_.begin() + static_cast<ptrdiff_t>(LeastMissed(times)));
}

// A JVM may be told to die of its first OutOfMemoryError, so the evidence must be in before that.
bool Schedule::IsUnderPressure(const Progress& now) const {
  if (level_ < most_bytes_ / 2 || level_ < pressure_level_ + (most_bytes_ - pressure_level_) / 4)
    return false;
  // An old generation also fills with garbage, again and again.
  const bool was_garbage = live_bytes_ && *live_bytes_ < pressure_level_ / 2;
  return now.uptime_ms - last_.uptime_ms >= (was_garbage || dear_ ? Rest() : cost_ms_);
}

bool Schedule::MayBeBriefAgain() const {
  return brief_level_ && level_ <= 2 * *brief_level_ && long_pauses_ < kMostDoubtedPauses;
}

Schedule::Turn Schedule::Next(const Progress& now, bool growth) {
  CloseLevel(now);
  if (waits_for_rise()) {
    const bool due =
        now.work_ms >= last_.work_ms / 2 * 3 && now.uptime_ms >= last_.uptime_ms + Rest();
    return due && MayBeBriefAgain() ? Turn::kIfBrief : Turn::kNone;
  }
  const Turn turn = dear_ ? Turn::kInFull : Turn::kIfBrief;
  if (IsUnderPressure(now)) return turn;
  // One slow pause after a quick one may be a busy machine's doing.
  const bool quick = std::min(pause_ms_, pause_before_ms_) < kBriefPauseMillis / 4 &&
                     pause_ms_ < kBriefPauseMillis;
  const bool free = total_cost_ms_ < kFreeCostMillis || (attempts_ < kFreeAttempts && quick);
  const int64_t rest = free ? 0 : Rest();
  const int64_t least = std::clamp<int64_t>(cost_ms_ * kRestPerPause, 1, kFirstGapMillis);
  const int64_t gap = std::max(Gap(last_.work_ms, growth), collected_ ? least : kFirstGapMillis);
  if (now.work_ms < last_.work_ms + gap || now.uptime_ms < last_.uptime_ms + rest)
    return Turn::kNone;
  return turn;
}

Schedule::Turn Schedule::AtExit() const {
  if (cost_ms_ > kLongestAtExitMillis) return Turn::kNone;
  if (dear_ && following_) return Turn::kInFull;
  return !dear_ || MayBeBriefAgain() ? Turn::kIfBrief : Turn::kNone;
}

void Schedule::NoteCensus(const Progress& now, int64_t pause_ms, int64_t cost_ms,
                          std::optional<int64_t> live_bytes) {
  last_ = now;
  ++attempts_;
  total_cost_ms_ += cost_ms_ = cost_ms;
  collected_ = false;
  pressure_level_ = level_;
  pause_before_ms_ = attempts_ > 1 ? pause_ms_ : pause_ms;
  pause_ms_ = pause_ms;
  long_pauses_ = pause_ms >= kBriefPauseMillis ? long_pauses_ + 1 : 0;
  if (long_pauses_ * pause_ms >= kLongPausesMillis && !std::exchange(dear_, true))
    dear_level_ = level_;
  if (!live_bytes) return;
  if (pause_ms < kBriefPauseMillis / 2) {
    dear_ = following_ = false;
    brief_level_ = std::max(level_, *live_bytes);
  }
  // What rose was garbage. It must rise further before it is believed again.
  if (following_ && live_bytes_ && *live_bytes < *live_bytes_ + kLeastGrowthBytes) {
    following_ = false;
    least_rise_ = std::max(2 * least_rise_, level_ - *live_bytes);
    least_rise_ = std::min(least_rise_, (most_bytes_ - level_) / 2);
    disproved_level_ = level_;
  }
  live_bytes_ = live_bytes;
}

}  // namespace weft::agent
