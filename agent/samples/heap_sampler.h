#ifndef WEFT_AGENT_SAMPLES_HEAP_SAMPLER_H_
#define WEFT_AGENT_SAMPLES_HEAP_SAMPLER_H_

#include <jvmti.h>

#include <atomic>
#include <cstdint>
#include <optional>

#include "agent/jvm/hotspot.h"
#include "agent/jvm/sample_points.h"
#include "agent/ledger/aim.h"
#include "agent/ledger/governor.h"
#include "agent/ledger/throttle.h"
#include "agent/rows/threads.h"

namespace weft::agent {

// Samples objects by their bytes, as densely as the program's pace allows, and weighs the samples.
// Where the JVM's own choice of objects is unfair, Weft chooses, and has the JVM report those.
class HeapSampler {
 public:
  enum Refusal : uint8_t {
    kNone,
    kAbsent,  // Before JDK 11.
    kTaken,   // By another agent.
    kUnfair,
  };

  HeapSampler(jvmtiEnv* jvmti, const HotSpot& hotspot, Governor& governor);

  Refusal Start(JNIEnv* jni, ThreadState& thread, bool every_object);

  // Leaves the sampler free for another agent.
  void Stop();

  // For a test. Until `TakeBack`, the JVM reports an object for so many bytes, or each for 0, and
  // none of those is a sample. It need not be running. Returns whether the JVM can.
  bool Lend(JNIEnv* jni, ThreadState& thread, int interval);
  void TakeBack();
  bool lent() const { return lent_.load(std::memory_order_relaxed); }
  bool has_missed_samples() const { return missed_samples_; }

  void OnThreadStart(JNIEnv* jni, ThreadState& thread);

  // How many objects a reported one stands for: 0 if it is no sample. Call it first for every
  // report, and `AskForNext` last.
  double Weigh(JNIEnv* jni, ThreadState& thread, int64_t bytes);
  void AskForNext(JNIEnv* jni, ThreadState& thread);

  bool running() const { return running_; }
  // Graal makes an object only where it escapes, and reports it at the last side effect before.
  bool misplaces_samples() const { return misplaces_samples_; }
  // What the whole program has allocated.
  int64_t estimated_bytes() const { return estimated_bytes_; }
  // In bytes; 0 if it never passed over an object.
  int widest_interval() const { return widest_; }

 private:
  bool SeesCompiledCode() const;
  void FindPoints(JNIEnv* jni);
  Refusal Take(JNIEnv* jni, ThreadState& thread);
  void UseUpFirstGap(JNIEnv* jni, ThreadState& thread);
  void SetInterval(int bytes);
  void Pace();
  bool IsChosen(JNIEnv* jni, NextSample& next, int64_t bytes);
  bool WakeIfForgotten(JNIEnv* jni, NextSample& next);
  void Release();

  jvmtiEnv* const jvmti_;
  const HotSpot& hotspot_;
  Governor& governor_;
  const bool misplaces_samples_;
  const bool forgets_requests_;  // See `SamplePoints::WakeSampler`.
  std::atomic<bool> running_ = false;
  std::atomic<bool> lent_ = false;
  std::atomic<bool> missed_samples_ = false;
  // Both are constant while it runs or is lent.
  std::optional<SamplePoints> points_;
  bool chooses_ = false;
  Aim aim_;
  std::atomic<int> interval_ = 0;
  std::atomic<int> widest_ = 0;
  std::atomic<int64_t> estimated_bytes_ = 0;
  Throttle throttle_;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_SAMPLES_HEAP_SAMPLER_H_
