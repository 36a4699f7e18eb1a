#ifndef WEFT_AGENT_LEDGER_THROTTLE_H_
#define WEFT_AGENT_LEDGER_THROTTLE_H_

#include <algorithm>
#include <atomic>
#include <cstdint>

namespace weft::agent {

struct ThrottleRate {
  int64_t nanos_per_sample;   // The pace that can be kept up for ever.
  int64_t free_samples;       // A burst this long stays at level 0.
  int64_t samples_per_level;  // Each further run of this many raises the level by one.
  int top_level;
  // A long run needs fewer samples a second than a short one. At n times this age, the pace of
  // sampling is an nth, down to one in `most_slowing`.
  int64_t nanos_of_youth;
  int most_slowing;
};

// Chooses how sparsely to sample: one in 2^level. Samples run up a debt that time pays off, and
// the level follows the debt. Threads may race on it: any level gives a fair sample.
class Throttle {
 public:
  int Level(const ThrottleRate& rate, int64_t now) const {
    const int64_t debt = (paid_at_.load(std::memory_order_relaxed) - now) / rate.nanos_per_sample;
    if (debt < rate.free_samples) return 0;
    return static_cast<int>(
        std::min<int64_t>(1 + (debt - rate.free_samples) / rate.samples_per_level, rate.top_level));
  }

  // Counts a sample, and returns the level for the next. It counts 2^`pressure` times, and past
  // level 0 another 2^`crowding` times.
  int Take(const ThrottleRate& rate, int64_t now, int pressure = 0, int crowding = 0) {
    if (born_at_.load(std::memory_order_relaxed) == 0)
      born_at_.store(now, std::memory_order_relaxed);
    const int64_t age = now - born_at_.load(std::memory_order_relaxed);
    const int64_t slowing = std::clamp<int64_t>(age / rate.nanos_of_youth, 1, rate.most_slowing);
    // A sample costs no more than the objects it stands for, so what turns quiet regains level 0.
    const int64_t cost = std::min<int64_t>(slowing << crowding, 1 << Level(rate, now));
    const int64_t most = rate.free_samples + rate.samples_per_level * rate.top_level;
    const int64_t paid_at = std::clamp(paid_at_.load(std::memory_order_relaxed), now,
                                       now + most * rate.nanos_per_sample);
    paid_at_.store(paid_at + (cost * rate.nanos_per_sample << pressure), std::memory_order_relaxed);
    return Level(rate, now);
  }

 private:
  std::atomic<int64_t> paid_at_ = 0;
  std::atomic<int64_t> born_at_ = 0;
};

// For each row under `adaptive`: a quiet one stays below 250 objects a second, bursts aside.
inline constexpr ThrottleRate kRowRate = {4'000'000, 2048, 256, 16, 8'000'000'000, 8};
// For all rows that are past level 0, on the governor's clock. Its level is the crowding of each.
inline constexpr ThrottleRate kSampledRowsRate = {62'500, 1 << 14, 1 << 11, 10, 1, 1};
// For all rows together, which may take as many as 200 busy ones. Its level is the pressure on
// each.
inline constexpr ThrottleRate kAllRowsRate = {20'000, 1 << 18, 1 << 15, 8, 8'000'000'000, 8};

}  // namespace weft::agent

#endif  // WEFT_AGENT_LEDGER_THROTTLE_H_
