#ifndef WEFT_AGENT_RESOURCES_SAMPLES_GATE_H_
#define WEFT_AGENT_RESOURCES_SAMPLES_GATE_H_

#include <array>
#include <atomic>
#include <cstdint>

// What a hook reads to decide, without a lock or a call, that it has nothing to do. It outlives any
// agent. WeftResources.java reads it too, and repeats these numbers.
namespace weft::agent {

// The ways in which acquisitions are seen. Each is sampled at its own rate.
enum Channel : uint8_t {
  kBlocks,  // `malloc` and its like.
  kUnsafeBlocks,
  kMappings,
  kOpenings,
  kThreadStarts,
  kDefinitions,
  kFirstEntry = 8,  // Then one for each `[[resource]]` table.
};

inline constexpr int kChannels = 256;

// At this rate every acquisition is a sample, since no countdown is as long.
inline constexpr double kEveryOne = 64;

// Memory from `Unsafe` may be freed by `free`, and the reverse.
constexpr uint64_t KeyOf(int channel, uint64_t value) {
  return value + (channel == kUnsafeBlocks ? kBlocks : channel) * 0xD6E8FEB86659FD93;
}

// An acquisition takes its amount times its channel's rate off a countdown, and is a sample if that
// runs out. Countdowns are exponential, so they have no memory, and a rate may change at any time.
struct Gate {
  struct alignas(64) Stripe {
    double countdown = 0;
  };

  std::atomic<uint16_t>& SlotOf(uint64_t key) { return filter[key * 0x9E3779B97F4A7C15 >> 48]; }
  bool MayHave(uint64_t key) { return SlotOf(key).load(std::memory_order_relaxed) != 0; }

  std::array<std::atomic<double>, kChannels> rates{};
  std::array<Stripe, 256> stripes;                      // For Java code, by thread.
  std::array<std::atomic<uint16_t>, 1 << 16> filter{};  // How many samples have a key like this.
};

inline constinit Gate gate;

}  // namespace weft::agent

#endif  // WEFT_AGENT_RESOURCES_SAMPLES_GATE_H_
