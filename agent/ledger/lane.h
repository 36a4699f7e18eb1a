#ifndef WEFT_AGENT_LEDGER_LANE_H_
#define WEFT_AGENT_LEDGER_LANE_H_

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "agent/ledger/cells.h"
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

// All that one thread writes on its own. A lane outlives its thread, and passes to a new one.
struct Lane {
  static constexpr uint32_t kBuffered = 256;
  // For one that starts with shared cells, since there may be thousands of those.
  static constexpr uint32_t kFewBuffered = 16;

  CellBlock cells;
  Random random{0};
  std::vector<Record> records;
  std::atomic<uint32_t> written = 0;
  uint32_t absorbed = 0;  // Under the ledger's lock.
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_LEDGER_LANE_H_
