#ifndef WEFT_AGENT_TRACKING_STACKS_H_
#define WEFT_AGENT_TRACKING_STACKS_H_

#include <jni.h>

#include <atomic>
#include <cstdint>
#include <mutex>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "agent/tracking/callers.h"
#include "agent/tracking/rows.h"
#include "capture/capture.h"

namespace weft::agent {

// A few call stacks for each row that stays active: one in each round, and rounds grow longer with
// the run.
class Stacks {
 public:
  explicit Stacks(Callers& callers) : callers_(callers) {}

  // The current thread has just made one of the row's objects.
  void Offer(JNIEnv* jni, TrackedRow& row) {
    if (row.stack_round.load(std::memory_order_relaxed) != round_.load(std::memory_order_relaxed))
        [[unlikely]] {
      Take(jni, row);
    }
  }

  // For one thread only.
  void MaybeStartRound(int64_t uptime_ms);

  // The commonest first.
  std::vector<CallStack> Of(uint32_t account);

 private:
  struct Seen {
    int64_t times = 0;
    std::vector<Frame> frames;
  };

  void Take(JNIEnv* jni, TrackedRow& row);

  Callers& callers_;
  std::atomic<uint32_t> round_ = 1;
  int64_t next_round_ms_ = 0;
  std::mutex mutex_;
  absl::flat_hash_map<uint32_t, std::vector<Seen>> by_account_;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_TRACKING_STACKS_H_
