#ifndef WEFT_AGENT_RESOURCES_SAMPLES_PACE_H_
#define WEFT_AGENT_RESOURCES_SAMPLES_PACE_H_

#include <cstdint>

#include "agent/resources/samples/gate.h"

namespace weft::agent {

// Sets one channel's rate so that its samples take a thousandth of one core. While what it
// keeps rises to new heights they may take a twentieth, since they are then the evidence.
class Pace {
 public:
  double rate() const { return rate_; }
  // Whether what it keeps has lately been reaching new heights.
  bool IsRising() const;

  void Spend(int64_t nanos, int64_t amount);
  // Several times a second. `held` is the number of the channel's samples, and `kept` the amount
  // that those stand for which are not new.
  void Pass(int64_t nanos, int64_t held, double kept);
  // Until the channel holds under half as many.
  void Cap(double rate, int64_t held);

 private:
  static constexpr int64_t kBurstNanos = 15'000'000;

  double rate_ = kEveryOne;
  int64_t credit_ = kBurstNanos;
  int64_t loan_ = 0;   // How far the credit may be overdrawn at this rate.
  int64_t spent_ = 0;  // Since the last `Pass`.
  double cap_ = kEveryOne;
  int64_t capped_at_ = 0;
  int64_t usual_cost_ = kBurstNanos;
  double most_kept_ = 0;
  int64_t since_rise_ = 0;
  int rises_ = 0;  // Each soon after the last.
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_RESOURCES_SAMPLES_PACE_H_
