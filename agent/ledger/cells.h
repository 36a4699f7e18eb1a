#ifndef WEFT_AGENT_LEDGER_CELLS_H_
#define WEFT_AGENT_LEDGER_CELLS_H_

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace weft::agent {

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

// Rows past this many stay on the slower counters in native code.
inline constexpr int kMostCells = 1 << 16;

// A cell for each row. Only the pages that are used take memory.
struct CellBlock {
  Cell& operator[](int cell) const { return start[cell]; }

  Cell* start = nullptr;
  bool shared = false;  // Several threads write it, and so must use atomic instructions.
};

// Hands out blocks. A block for every thread would take gigabytes where thousands of threads pass
// through thousands of rows, so past the first few threads only busy ones get their own.
class CellBlocks {
 public:
  explicit CellBlocks(size_t cores);
  CellBlocks(const CellBlocks&) = delete;
  CellBlocks& operator=(const CellBlocks&) = delete;
  ~CellBlocks();

  CellBlock ForNewThread();
  // Empty if the blocks would take too much memory, with so many cells in use.
  std::optional<CellBlock> ForBusyThread(int cells);

  std::span<Cell* const> all() const { return all_; }

 private:
  Cell* Add();

  const size_t cores_;
  std::vector<Cell*> all_;
  std::vector<Cell*> shared_;
  size_t sharers_ = 0;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_LEDGER_CELLS_H_
