#include "agent/ledger/timeline.h"

#include <algorithm>

namespace weft::agent {

bool Timeline::Advance(int64_t generation, int64_t now_ms) {
  spans_.back().last = generation - 1;
  spans_.back().end_ms = now_ms;
  spans_.push_back({generation, generation, now_ms});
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
}

size_t Timeline::IndexOf(int64_t generation) const {
  return std::ranges::upper_bound(spans_, generation, {}, &GenerationSpan::first) - spans_.begin() -
         1;
}

}  // namespace weft::agent
