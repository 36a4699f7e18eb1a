#include "agent/tracking/heap_sampler.h"

#include <cmath>

#include "agent/jvm/jvm.h"

namespace weft::agent {
namespace {

// From 1 KiB to 4 MiB, aiming at 4,000 samples a second at first and 1,000 after four seconds.
// A sample takes about 20 microseconds.
constexpr int kFinestInterval = 1 << 10;
constexpr ThrottleRate kRate = {250'000, 2048, 1024, 12, 1'000'000'000, 4};

constexpr int kDefaultInterval = 512 << 10;  // The JVM's.
constexpr int kUndrawn = -1;
constexpr int kPrimingArrayBytes = 8 << 10;
constexpr int kMostPrimingArrays = 1 << 15;

}  // namespace

void HeapSampler::SetInterval(int bytes) {
  jvmti_->SetHeapSamplingInterval(bytes);
  interval_ = bytes;
  if (bytes > widest_) widest_ = bytes;
}

bool HeapSampler::Start(JNIEnv* jni, ThreadState& thread, bool every_object) {
  jvmtiCapabilities wanted{};
  wanted.can_generate_sampled_object_alloc_events = 1;
  if (JavaVersion(jvmti_) < 11 || jvmti_->AddCapabilities(&wanted) != JVMTI_ERROR_NONE)
    return false;
  SetInterval(every_object ? 0 : kFinestInterval);
  jvmti_->SetEventNotificationMode(JVMTI_ENABLE, JVMTI_EVENT_SAMPLED_OBJECT_ALLOC, nullptr);
  // This thread drew its first gap at the JVM's default interval, and its allocation buffer has no
  // sample point. Use both up, so that the program's first objects can be seen.
  thread.sampler_interval = kUndrawn;
  for (int i = 0; i < kMostPrimingArrays && thread.sampler_interval == kUndrawn; ++i) {
    jni->DeleteLocalRef(jni->NewByteArray(kPrimingArrayBytes));
    if (Threw(jni)) break;
  }
  return running_ = true;
}

void HeapSampler::Stop() {
  if (!running_) return;
  jvmti_->SetEventNotificationMode(JVMTI_DISABLE, JVMTI_EVENT_SAMPLED_OBJECT_ALLOC, nullptr);
  jvmti_->SetHeapSamplingInterval(kDefaultInterval);
  jvmtiCapabilities held{};
  held.can_generate_sampled_object_alloc_events = 1;
  jvmti_->RelinquishCapabilities(&held);
}

double HeapSampler::Weigh(ThreadState& thread, int64_t bytes) {
  // The JVM has just drawn this thread's next gap, at the interval now in force.
  const int interval = interval_;
  const int drawn_at = std::exchange(thread.sampler_interval, interval);
  if (interval == 0) return 1;
  const int suited = kFinestInterval << throttle_.Take(kRate, CoarseNanos());
  if (suited > interval || suited < interval / 2) SetInterval(suited);
  // A thread that is older than the agent drew at the JVM's default.
  const double mean_gap = drawn_at > 0 ? drawn_at : kDefaultInterval;
  const double weight = -1 / std::expm1(-static_cast<double>(bytes) / mean_gap);
  estimated_bytes_ += std::llround(weight * static_cast<double>(bytes));
  return weight;
}

}  // namespace weft::agent
