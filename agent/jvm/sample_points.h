#ifndef WEFT_AGENT_JVM_SAMPLE_POINTS_H_
#define WEFT_AGENT_JVM_SAMPLE_POINTS_H_

#include <jvmti.h>

#include <cstdint>
#include <optional>

#include "agent/jvm/hotspot.h"

namespace weft::agent {

// How much a thread has allocated, and when HotSpot's heap sampler next reports to it. A thread
// asks only about itself, with its own `jni`.
class SamplePoints {
 public:
  static std::optional<SamplePoints> Find(const HotSpot& hotspot, jvmtiEnv* jvmti, JNIEnv* jni);

  // Whether the sampler's countdown is where it is expected, and behaves like one. The sampler must
  // be running and ready to report this thread's next object. Its interval is left changed.
  bool HasCountdown(JNIEnv* jni) const;

  int64_t AllocatedBytes(JNIEnv* jni) const;
  // What is left of the thread's allocation buffer.
  int64_t FreeBytes(JNIEnv* jni) const;
  // Only if it `HasCountdown`, and while a sample is being reported or the thread starts.
  void ReportAfter(JNIEnv* jni, int64_t bytes) const { Field(jni, countdown_) = bytes; }
  // How often the thread has lately allocated outside its buffer.
  uint32_t OutsideCount(JNIEnv* jni) const;
  // After an object outside the buffer, JDK 11 reports nothing until the buffer is full. This has
  // it look at its countdown for the very next object.
  void WakeSampler(JNIEnv* jni) const;

 private:
  static int64_t& Field(JNIEnv* jni, int64_t offset) {
    return *reinterpret_cast<int64_t*>(reinterpret_cast<char*>(jni) + offset);
  }

  jvmtiEnv* jvmti_ = nullptr;
  // From the thread's `JNIEnv`, which lies inside HotSpot's record of it.
  int64_t retired_bytes_ = 0;
  int64_t countdown_ = 0;
  int64_t buffer_start_ = 0;
  int64_t buffer_top_ = 0;
  int64_t buffer_end_ = 0;
  int64_t outside_count_ = 0;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_JVM_SAMPLE_POINTS_H_
