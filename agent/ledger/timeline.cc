#include "agent/ledger/timeline.h"

#include <algorithm>
#include <utility>

namespace weft::agent {
namespace {

constexpr int64_t kTicksPerCollection = 3;
// A longer pause between allocations is idleness.
constexpr int64_t kLongestRestMillis = 500;
constexpr int kRowsOfWarmUp = 8;

}  // namespace

void Timeline::AddTicks(int64_t ticks) { tick_ = std::min<int64_t>(tick_ + ticks, UINT32_MAX); }

void Timeline::Pass(Activity activity, int64_t now_ms) {
  new_rows_in_generation_ += activity.new_rows;
  if (!activity.allocated) return;
  const int64_t elapsed = now_ms - std::exchange(active_at_ms_, now_ms);
  if (activity.new_rows >= kRowsOfWarmUp) return;
  const int64_t before = settled_ms_ / kMillisPerTick;
  settled_ms_ += std::clamp<int64_t>(elapsed, 0, kLongestRestMillis);
  AddTicks(settled_ms_ / kMillisPerTick - before);
}

bool Timeline::Advance(int64_t generation, int64_t now_ms) {
  const bool settled = std::exchange(new_rows_in_generation_, 0) < kRowsOfWarmUp;
  if (settled) ++settled_collections_;
  AddTicks(settled ? kTicksPerCollection : 1);
  spans_.back().last = generation - 1;
  spans_.back().end_ms = now_ms;
  spans_.push_back({generation, generation, now_ms});
  first_ticks_.push_back(tick_);
  if (spans_.size() <= kMostSpans) return false;
  // Many at once, since every row's history must then follow.
  while (spans_.size() > kMostSpans * 3 / 4) MergeOnePair();
  return true;
}

// The pair that is narrowest for its age.
void Timeline::MergeOnePair() {
  const auto width_for_age = [&](size_t i) {
    return static_cast<double>(spans_[i + 1].last - spans_[i].first + 1) /
           static_cast<double>(current() - spans_[i + 1].last);
  };
  size_t best = 0;
  for (size_t i = 1; i + 2 < spans_.size(); ++i) {
    if (width_for_age(i) < width_for_age(best)) best = i;
  }
  spans_[best + 1].first = spans_[best].first;
  spans_.erase(spans_.begin() + static_cast<ptrdiff_t>(best));
  first_ticks_.erase(first_ticks_.begin() + static_cast<ptrdiff_t>(best) + 1);
}

size_t Timeline::IndexOf(int64_t generation) const {
  return std::ranges::upper_bound(spans_, generation, {}, &GenerationSpan::first) - spans_.begin() -
         1;
}

const GenerationSpan& Timeline::SpanAt(uint32_t tick) const {
  return spans_[std::ranges::upper_bound(first_ticks_, tick) - first_ticks_.begin() - 1];
}

}  // namespace weft::agent
