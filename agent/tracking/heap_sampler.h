#ifndef WEFT_AGENT_TRACKING_HEAP_SAMPLER_H_
#define WEFT_AGENT_TRACKING_HEAP_SAMPLER_H_

#include <jvmti.h>

#include <atomic>
#include <cstdint>

#include "agent/ledger/throttle.h"
#include "agent/tracking/threads.h"

namespace weft::agent {

// Runs the JVM's heap sampler as densely as the program's pace allows, and weighs its samples.
class HeapSampler {
 public:
  explicit HeapSampler(jvmtiEnv* jvmti) : jvmti_(jvmti) {}

  // False before JDK 11, and when another agent has the sampler.
  bool Start(JNIEnv* jni, ThreadState& thread, bool every_object);

  // Leaves the sampler free for another agent.
  void Stop();

  void OnThreadStart(ThreadState& thread) const { thread.sampler_interval = interval_; }

  // How many objects a sample stands for. Call it first, for every sample.
  double Weigh(ThreadState& thread, int64_t bytes);

  bool running() const { return running_; }
  // What the whole program has allocated.
  int64_t estimated_bytes() const { return estimated_bytes_; }
  // In bytes; 0 if it never passed over an object.
  int widest_interval() const { return widest_; }

 private:
  void SetInterval(int bytes);

  jvmtiEnv* const jvmti_;
  bool running_ = false;
  std::atomic<int> interval_ = 0;
  std::atomic<int> widest_ = 0;
  std::atomic<int64_t> estimated_bytes_ = 0;
  Throttle throttle_;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_TRACKING_HEAP_SAMPLER_H_
