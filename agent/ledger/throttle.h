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

  // Counts a sample, and returns the level for the next.
  int Take(const ThrottleRate& rate, int64_t now) {
    const int64_t most = rate.free_samples + rate.samples_per_level * rate.top_level;
    const int64_t paid_at = std::clamp(paid_at_.load(std::memory_order_relaxed), now,
                                       now + most * rate.nanos_per_sample);
    paid_at_.store(paid_at + rate.nanos_per_sample, std::memory_order_relaxed);
    return Level(rate, now);
  }

 private:
  std::atomic<int64_t> paid_at_ = 0;
};

// For each row under `adaptive`: a quiet one stays below 250 objects a second, bursts aside.
inline constexpr ThrottleRate kRowRate = {4'000'000, 2048, 512, 14};

}  // namespace weft::agent

#endif  // WEFT_AGENT_LEDGER_THROTTLE_H_
