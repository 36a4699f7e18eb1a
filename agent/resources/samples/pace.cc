#include "agent/resources/samples/pace.h"

#include <algorithm>
#include <utility>

namespace weft::agent {
namespace {

constexpr int64_t kTimePerCost = 1000;
constexpr int64_t kTimePerCostWhileRising = 20;
constexpr int kFewestRises = 3;
constexpr int64_t kLongestRiseGapNanos = 2'000'000'000;
constexpr int64_t kNanosPaidByRise = 400'000'000;
constexpr double kLeastRise = 1.001;
constexpr int64_t kDearestSampleNanos = 200'000;
// The rate falls by steps, so that it is still high if the first second shows a rise.
constexpr int64_t kLoanNanos = 4'000'000;

}  // namespace

bool Pace::IsRising() const { return rises_ == kFewestRises; }

void Pace::Spend(int64_t nanos, int64_t amount) {
  // Far more than is usual was the thread waiting for a core, or for a pause to end.
  nanos = std::min({nanos, 4 * usual_cost_, kDearestSampleNanos});
  usual_cost_ = std::min(usual_cost_, kDearestSampleNanos);
  usual_cost_ += (nanos - usual_cost_) / 8;
  spent_ += nanos;
  credit_ -= nanos;
  if (credit_ >= -loan_) return;
  // Above this, a lower rate would still take nearly all of that size.
  rate_ = std::min(rate_, 2.0 / static_cast<double>(amount)) / 2;
  loan_ += kLoanNanos;
}

void Pace::Pass(int64_t nanos, int64_t held, double kept) {
  since_rise_ += nanos;
  if (since_rise_ > kLongestRiseGapNanos) rises_ = 0;
  if (kept > most_kept_ * kLeastRise) {
    most_kept_ = kept;
    since_rise_ = 0;
    rises_ = std::min(rises_ + 1, kFewestRises);
  }
  if (held < capped_at_ / 2) cap_ = kEveryOne;
  const bool rising = IsRising() && since_rise_ < kNanosPaidByRise;
  const int64_t earned = nanos / (rising ? kTimePerCostWhileRising : kTimePerCost);
  const int64_t spent = std::exchange(spent_, 0);
  credit_ = std::min(credit_ + earned, kBurstNanos);
  loan_ = std::clamp<int64_t>(kLoanNanos - credit_, 0, loan_);
  if (spent < earned / 2 && (credit_ >= 0 || rising))
    rate_ = std::min(rate_ * (rising ? 2 : spent < earned / 8 ? 1.5 : 1.1), cap_);
}

void Pace::Cap(double rate, int64_t held) {
  cap_ = rate;
  capped_at_ = held;
  rate_ = std::min(rate_, cap_);
}

}  // namespace weft::agent
