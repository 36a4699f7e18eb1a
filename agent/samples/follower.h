#ifndef WEFT_AGENT_SAMPLES_FOLLOWER_H_
#define WEFT_AGENT_SAMPLES_FOLLOWER_H_

#include <jni.h>

#include <atomic>
#include <cstdint>

#include "agent/jvm/jvm.h"
#include "agent/ledger/ledger.h"

namespace weft::agent {

// Makes the weak references that the ledger's records hold, and deletes them when it is done.
class Follower {
 public:
  explicit Follower(Ledger& ledger) : ledger_(ledger) {}

  // Whether this JVM's weak references are the plain slots that `IsCleared` reads.
  static bool CanFollow(JNIEnv* jni);

  // A test that asks the JVM, for threads that belong to it, and never inside a pause.
  static ClearedTest AskIfCleared(JNIEnv* jni);

  void Follow(JNIEnv* jni, Lane& lane, const Tally& row, jobject object, int64_t bytes,
              double weight) {
    if (Adopt(lane, row, NewWeak(jni, object), bytes, weight)) ReleaseOwnShare(jni);
  }
  // For a reference made earlier, or null to count an object without following it. Returns whether
  // it is a good moment to `ReleaseOwnShare`.
  bool Adopt(Lane& lane, const Tally& row, jweak object, int64_t bytes, double weight) {
    return ledger_.Add(lane,
                       {object, row.account, static_cast<uint32_t>(bytes / Record::kWordBytes),
                        static_cast<float>(weight)});
  }

  // Deletes one batch of references. Returns whether there was any.
  bool Release(JNIEnv* jni);
  // A thread deletes as many as it has just made. The JVM then reuses their slots while they are
  // in the cache, rather than freeing and faulting in their memory at every collection.
  void ReleaseOwnShare(JNIEnv* jni) {
    if (!thread_released_.load(std::memory_order_relaxed)) thread_released_ = true;
    Release(jni);
  }
  // Whether a thread has called `ReleaseOwnShare` since the last time this was asked.
  bool AnyThreadReleased() { return thread_released_.exchange(false); }

 private:
  std::atomic<bool> thread_released_ = false;
  Ledger& ledger_;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_SAMPLES_FOLLOWER_H_
