#ifndef WEFT_AGENT_LEDGER_LANE_H_
#define WEFT_AGENT_LEDGER_LANE_H_

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>

#include "agent/ledger/random.h"

namespace weft::agent {

// A weak reference of the JVM's.
using Handle = void*;

// One followed object, which stands for `weight` of its row's.
struct Record {
  static constexpr int kWordBytes = 8;

  double Bytes() const { return static_cast<double>(words) * kWordBytes; }

  Handle handle = nullptr;  // Null for an object that is only counted.
  uint32_t account = 0;
  uint32_t words = 0;
  float weight = 1;
  uint32_t born = 0;  // A tick of the timeline, set by the ledger.
};

// One thread's counters for one busy row. WeftHooks.java writes them at these offsets.
struct Cell {
  static constexpr int kLevelBits = 8;

  // `gap` objects are passed over; the next is sampled, with the weight 2^level. Both are in one
  // word, so a racing store of 0 either takes effect whole or is lost, and the sample stays fair.
  void CountDown(int64_t gap, int level) {
    countdown.store(gap << kLevelBits | level, std::memory_order_relaxed);
  }
  int Level() const {
    return static_cast<int>(countdown.load(std::memory_order_relaxed) & ((1 << kLevelBits) - 1));
  }

  std::atomic<int64_t> count;
  std::atomic<int64_t> countdown;
  std::atomic<int64_t> bytes;  // Of arrays only.
};

// Rows past this many stay on the slower, shared counters.
inline constexpr int kMostCells = 16384;

// All that one thread writes on its own. A lane outlives its thread, and passes to a new one.
struct Lane {
  static constexpr uint32_t kBuffered = 256;

  Cell* cells = nullptr;  // `kMostCells` of them; only the pages that are used take memory.
  Random random{0};
  std::array<Record, kBuffered> records;
  std::atomic<uint32_t> written = 0;
  uint32_t absorbed = 0;  // Under the ledger's lock.
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_LEDGER_LANE_H_
