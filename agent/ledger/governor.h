#ifndef WEFT_AGENT_LEDGER_GOVERNOR_H_
#define WEFT_AGENT_LEDGER_GOVERNOR_H_

#include <algorithm>
#include <atomic>
#include <cstdint>

namespace weft::agent {

// Sets the pace of all that Weft does again and again. Samples only have to name the line that
// feeds a leak, so they are dense while something grows, and sparse while nothing does. Censuses
// and captures follow suit. Any pace gives a fair sample, so a wrong guess here biases no figure.
class Governor {
 public:
  void NoteHeap(bool may_grow) { heap_may_grow_ = may_grow; }
  void NoteResources(bool grow) { resources_grow_ = grow; }

  bool HeapMayGrow() const { return heap_may_grow_; }
  bool SeesGrowth() const { return heap_may_grow_ || resources_grow_; }

  // The clock that samples are paced by, given the real one. It runs slow while the heap is level,
  // which thins a steady stream of samples and leaves a burst as it is. It is never 0.
  int64_t PacedNanos(int64_t now) {
    int64_t last = read_at_.load(std::memory_order_relaxed);
    if (now > last && read_at_.compare_exchange_strong(last, now))
      paced_nanos_ += (now - last) / (heap_may_grow_ ? 1 : kThrift);
    return paced_nanos_.load(std::memory_order_relaxed);
  }

  // The time to leave between two saves of news, if the last took `cost_ms`.
  int64_t SavingGapMillis(int64_t cost_ms, int64_t uptime_ms) const {
    const int64_t soonest = std::max(kShortestSavingGapMillis, cost_ms * kTimePerSavingCost);
    return SeesGrowth() ? soonest : std::clamp(uptime_ms / 3, soonest, soonest * kThrift);
  }

 private:
  static constexpr int kThrift = 16;
  static constexpr int64_t kShortestSavingGapMillis = 1000;
  static constexpr int64_t kTimePerSavingCost = 50;

  std::atomic<int64_t> read_at_ = 0;
  std::atomic<int64_t> paced_nanos_ = 1;
  std::atomic<bool> heap_may_grow_ = true;
  std::atomic<bool> resources_grow_ = false;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_LEDGER_GOVERNOR_H_
