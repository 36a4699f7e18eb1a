#ifndef WEFT_AGENT_RESOURCES_PACE_H_
#define WEFT_AGENT_RESOURCES_PACE_H_

#include <cstdint>

#include "agent/resources/gate.h"

namespace weft::agent {

// Sets one channel's rate so that its samples take a five-hundredth of one core. While what it
// holds keeps rising to new heights they may take a fiftieth, since they are then the evidence.
class Pace {
 public:
  double rate() const { return rate_; }

  void Spend(int64_t nanos, int64_t amount);
  // Several times a second. `held` is the number of the channel's samples that are not released.
  void Pass(int64_t nanos, int64_t held);
  // Until the channel holds under half as many.
  void Cap(double rate, int64_t held);

 private:
  static constexpr int64_t kBurstNanos = 25'000'000;

  double rate_ = kEveryOne;
  int64_t credit_ = kBurstNanos;
  int64_t spent_ = 0;  // Since the last `Pass`.
  double cap_ = kEveryOne;
  int64_t capped_at_ = 0;
  int64_t since_look_ = 0;
  int64_t most_held_ = 0;
  int rises_ = 0;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_RESOURCES_PACE_H_
