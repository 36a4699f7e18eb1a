#ifndef WEFT_AGENT_ROWS_THREADS_H_
#define WEFT_AGENT_ROWS_THREADS_H_

#include <jni.h>
#include <pthread.h>

#include <array>
#include <atomic>
#include <cstdint>
#include <deque>
#include <mutex>
#include <utility>
#include <vector>

#include "agent/ledger/ledger.h"

namespace weft::agent {

struct TrackedRow;
class Threads;

// An object made under a call that is a site. Until that call's probe runs, it may be the call's
// result or one of its by-products.
struct Undecided {
  jweak object = nullptr;
  TrackedRow* row = nullptr;  // Its indirect row, should it be a by-product.
  const void* site = nullptr;
  int64_t bytes = 0;
  double weight = 1;
  int depth = 0;     // Of the calling frame, from the bottom of the stack. Only under `exact`.
  int patience = 0;  // Otherwise: for how many more of the thread's samples it waits.
};

// The heap sampler's. Places are counts of the bytes that the thread has allocated.
struct NextSample {
  int interval = 0;  // The mean of the gap that was drawn; 0 if the JVM drew it before Weft came.
  uint32_t reports = 0;
  // If Weft chooses: the byte, and the last request to the JVM.
  int64_t at = 0;
  int64_t asked_at = 0;
  int64_t asked = 0;
  uint32_t outside = 0;  // `SamplePoints::OutsideCount`, as of then.
};

// What the agent keeps for one thread of the operating system. Virtual threads use their carrier's.
struct ThreadState {
  Threads* owner = nullptr;
  Lane* lane = nullptr;
  bool in_own_work = false;  // What it allocates now is Weft's own.
  int slot = -1;             // Its place in WeftHooks.THREADS.
  NextSample next_sample;
  uintptr_t stack_top = 0;  // The highest address at which it has been seen.

  std::atomic<bool> has_undecided = false;
  std::mutex undecided_mutex;  // Never held across a call to the JVM.
  std::vector<Undecided> undecided;
};

// While one lives, the thread's allocations are not the program's.
class OwnWork {
 public:
  explicit OwnWork(ThreadState& thread)
      : thread_(thread), was_(std::exchange(thread.in_own_work, true)) {}
  OwnWork(const OwnWork&) = delete;
  OwnWork& operator=(const OwnWork&) = delete;
  ~OwnWork() { thread_.in_own_work = was_; }

 private:
  ThreadState& thread_;
  bool was_;
};

// Hands each thread a state, and takes it back for the next when the thread ends.
class Threads {
 public:
  explicit Threads(Ledger& ledger) : ledger_(ledger), key_(SharedKey()) {}

  ThreadState& Current() {
    auto* const state = static_cast<ThreadState*>(pthread_getspecific(key_));
    return state != nullptr && state->owner == this ? *state : Adopt();
  }
  std::vector<ThreadState*> All();

  // `hooks` is the initialised class WeftHooks.
  void Connect(JNIEnv* jni, jclass hooks);
  // Once no compiled code has probes: makes the hooks forget which rows are busy.
  void Disconnect(JNIEnv* jni);
  // Lets probes find the current thread's cells without native code, unless a living thread holds
  // its slot. Returns their address. A `busy` thread may get its own in place of shared ones.
  jlong Publish(JNIEnv* jni, jlong thread_id, bool busy);
  // The same, ahead of need: the JIT leaves out a slow path that has never run.
  void Publish(JNIEnv* jni, jobject thread);

 private:
  static constexpr int kSlots = 4096;               // WeftHooks.THREAD_SLOTS
  static constexpr jlong kShares = jlong{1} << 62;  // WeftHooks.SHARES

  static pthread_key_t SharedKey();
  ThreadState& Adopt();
  void Vacate(ThreadState& state);
  static void OnThreadExit(void* state);

  Ledger& ledger_;
  const pthread_key_t key_;
  std::mutex mutex_;
  std::deque<ThreadState> states_;
  std::vector<ThreadState*> idle_;
  jclass hooks_ = nullptr;
  jlongArray table_ = nullptr;
  jfieldID thread_id_ = nullptr;
  std::array<std::atomic<bool>, kSlots> taken_{};
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_ROWS_THREADS_H_
