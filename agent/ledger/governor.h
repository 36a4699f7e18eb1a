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
  void NoteHeap(bool grows) { heap_grows_ = grows; }
  void NoteResources(bool grow) { resources_grow_ = grow; }

  bool SeesGrowth() const { return heap_grows_ || resources_grow_; }

  // How many times fewer objects to sample than at the full pace.
  int Thrift() const { return heap_grows_.load(std::memory_order_relaxed) ? 1 : kThrift; }

  // The time to leave between two saves of news, if the last took `cost_ms`.
  int64_t SavingGapMillis(int64_t cost_ms, int64_t uptime_ms) const {
    const int64_t soonest = std::max(kShortestSavingGapMillis, cost_ms * kTimePerSavingCost);
    return SeesGrowth() ? soonest : std::clamp(uptime_ms / 3, soonest, soonest * kThrift);
  }

 private:
  static constexpr int kThrift = 8;
  static constexpr int64_t kShortestSavingGapMillis = 1000;
  static constexpr int64_t kTimePerSavingCost = 50;

  std::atomic<bool> heap_grows_ = false;
  std::atomic<bool> resources_grow_ = false;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_LEDGER_GOVERNOR_H_
