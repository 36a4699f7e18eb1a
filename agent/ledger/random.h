#ifndef WEFT_AGENT_LEDGER_RANDOM_H_
#define WEFT_AGENT_LEDGER_RANDOM_H_

#include <cmath>
#include <cstdint>

namespace weft::agent {

// A bijection that spreads every bit of its input over its output.
constexpr uint64_t Mix(uint64_t value) {
  value = (value ^ value >> 32) * 0xD6E8FEB86659FD93;
  value = (value ^ value >> 32) * 0xD6E8FEB86659FD93;
  return value ^ value >> 32;
}

// In [0, 1).
constexpr double FractionOf(uint64_t bits) { return static_cast<double>(bits >> 11) * 0x1p-53; }

// A generator of eight bytes' state, one for each thread.
class Random {
 public:
  explicit Random(uint64_t seed) : state_(Mix(seed)) {}

  double Fraction() { return FractionOf(Mix(state_ += 0x9E3779B97F4A7C15)); }

  // How many objects to pass over, so that each is chosen independently with chance 2^-level. No
  // period in the program can fall in step with that.
  int64_t Gap(int level) {
    if (level == 0) return 0;
    return static_cast<int64_t>(std::log1p(-Fraction()) / std::log1p(-std::ldexp(1.0, -level)));
  }

 private:
  uint64_t state_;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_LEDGER_RANDOM_H_
