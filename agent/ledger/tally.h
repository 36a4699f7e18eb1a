#ifndef WEFT_AGENT_LEDGER_TALLY_H_
#define WEFT_AGENT_LEDGER_TALLY_H_

#include <atomic>
#include <cstdint>
#include <cstdlib>

#include "agent/ledger/throttle.h"
#include "capture/capture.h"

namespace weft::agent {

// Where knowledge of a row's live objects comes from.
enum class Liveness : uint8_t {
  kNone,        // Nothing is followed.
  kProbe,       // Its probe offers each object, or a fair sample.
  kHeapSample,  // The JVM's heap sampler, which never sees what the JIT removed.
  kFrameLocal,  // Its objects cannot outlive their frame, so those not followed count as freed.
};

// The part of a row that allocating threads read and write, without a lock.
struct Tally {
  static constexpr int kNoCell = -1;

  void RaiseWeight(float weight) {
    if (weight > top_weight.load(std::memory_order_relaxed)) {
      top_weight.store(weight, std::memory_order_relaxed);
    }
  }

  // Of each instance that is measured.
  void NoteSize(int64_t size) {
    int64_t first = instance_bytes.load(std::memory_order_relaxed);
    if (first == size || (first == 0 && instance_bytes.compare_exchange_strong(first, size)))
      return;
    if (std::abs(size - first) > size_spread) size_spread = std::abs(size - first);
  }

  Row identity;          // Only its place, kind, type and `injected_as`.
  uint32_t account = 0;  // Set by `Ledger::Open`.
  // Whether its records are its count too. If not, `count` and its cell are.
  bool counted_by_records = false;

  std::atomic<int64_t> count = 0;
  std::atomic<int64_t> bytes = 0;
  std::atomic<int> cell = kNoCell;
  std::atomic<int64_t> instance_bytes = 0;  // 0 for arrays.
  std::atomic<int64_t> size_spread = 0;     // How far any other instance's size is from that.

  std::atomic<Liveness> liveness = Liveness::kNone;
  std::atomic<bool> resting = false;  // Its probe offers nothing just now.
  std::atomic<bool> has_rested = false;
  Throttle throttle;
  std::atomic<float> top_weight = 1;  // The sparsest sampling it has had: one in this many.

  std::atomic<int64_t> injected = 0;
  std::atomic<int64_t> injected_bytes = 0;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_LEDGER_TALLY_H_
