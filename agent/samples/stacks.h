#ifndef WEFT_AGENT_SAMPLES_STACKS_H_
#define WEFT_AGENT_SAMPLES_STACKS_H_

#include <jni.h>

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>

#include "agent/rows/rows.h"
#include "agent/sites/callers.h"

namespace weft::agent {

// An object, and the call stack that made it. A census finds where the object has ended up.
struct Witness {
  jweak object = nullptr;
  uint32_t account = 0;
  std::shared_ptr<const std::vector<Frame>> frames;
};

// Takes deep stacks, which are dear, and so only for the few rows that it is pointed at.
class Stacks {
 public:
  explicit Stacks(Callers& callers) : callers_(callers) {}

  // The current thread has just made `object`.
  void Offer(JNIEnv* jni, TrackedRow& row, jobject object) {
    if (row.next_stack_at.load(std::memory_order_relaxed) != 0) [[unlikely]]
      Take(jni, row, object);
  }

  // The rest is for one thread at a time.
  // From now on, one stack in each `gap_nanos` for each of these rows, and none for any other.
  void Focus(std::vector<TrackedRow*> rows, int64_t gap_nanos);
  // Forgets those that have died, and some more if there are too many. The references of the rest
  // are valid until the next call.
  std::vector<Witness> Witnesses(JNIEnv* jni);
  void Clear(JNIEnv* jni);

 private:
  void Take(JNIEnv* jni, TrackedRow& row, jobject object);

  Callers& callers_;
  std::vector<TrackedRow*> focus_;
  std::atomic<int64_t> gap_nanos_ = 0;
  std::mutex mutex_;
  std::vector<Witness> witnesses_;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_SAMPLES_STACKS_H_
