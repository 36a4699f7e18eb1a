#include "agent/resources/pace.h"

#include <algorithm>
#include <utility>

namespace weft::agent {
namespace {

constexpr int64_t kTimePerCost = 500;
constexpr int64_t kTimePerCostWhileRising = 50;
constexpr int kFewestRises = 2;
constexpr int64_t kNanosPerLook = 1'000'000'000;
// Anything longer was the thread waiting for a core, or for a pause to end.
constexpr int64_t kDearestSampleNanos = 200'000;
constexpr int64_t kLoanNanos = 500'000;

}  // namespace

void Pace::Spend(int64_t nanos, int64_t amount) {
  nanos = std::min(nanos, kDearestSampleNanos);
  spent_ += nanos;
  credit_ -= nanos;
  if (credit_ >= 0) return;
  // Above this, a lower rate would still take nearly all of that size.
  rate_ = std::min(rate_, 2.0 / static_cast<double>(amount)) / 2;
  credit_ = kLoanNanos;
}

void Pace::Pass(int64_t nanos, int64_t held) {
  since_look_ += nanos;
  if (since_look_ >= kNanosPerLook) {
    since_look_ = 0;
    rises_ = held > most_held_ ? rises_ + 1 : 0;
    most_held_ = std::max(most_held_, held);
  }
  if (held < capped_at_ / 2) cap_ = kEveryOne;
  const int64_t earned = nanos / (rises_ >= kFewestRises ? kTimePerCostWhileRising : kTimePerCost);
  const int64_t spent = std::exchange(spent_, 0);
  credit_ = std::min(credit_ + earned, kBurstNanos);
  if (spent < earned / 2) rate_ = std::min(rate_ * (spent < earned / 8 ? 1.5 : 1.1), cap_);
}

void Pace::Cap(double rate, int64_t held) {
  cap_ = rate;
  capped_at_ = held;
  rate_ = std::min(rate_, cap_);
}

}  // namespace weft::agent
