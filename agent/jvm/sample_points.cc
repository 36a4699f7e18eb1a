#include "agent/jvm/sample_points.h"

#include "agent/jvm/jvm.h"

namespace weft::agent {
namespace {

constexpr int kTrialInterval = 64 << 10;
constexpr int kLongestTrialGap = kTrialInterval * 32;
constexpr int kIntervalTrials = 4;

}  // namespace

std::optional<SamplePoints> SamplePoints::Find(const HotSpot& hotspot, jvmtiEnv* jvmti,
                                               JNIEnv* jni) {
  const auto own = hotspot.ThreadFromJni(jvmti, jni);
  const auto retired = hotspot.Offset("Thread", "_allocated_bytes");
  const auto buffer = hotspot.Offset("Thread", "_tlab");
  const auto start = hotspot.Offset("ThreadLocalAllocBuffer", "_start");
  const auto top = hotspot.Offset("ThreadLocalAllocBuffer", "_top");
  const auto end = hotspot.Offset("ThreadLocalAllocBuffer", "_end");
  const auto outside = hotspot.Offset("ThreadLocalAllocBuffer", "_slow_allocations");
  if (!outside || !own || !retired || !buffer || !start || !top || !end) return std::nullopt;
  const int64_t thread = *own;
  SamplePoints points;
  points.jvmti_ = jvmti;
  points.retired_bytes_ = thread + static_cast<int64_t>(*retired);
  // The sampler is the thread's next member, which HotSpot does not export.
  points.countdown_ = points.retired_bytes_ + int64_t{sizeof(int64_t)};
  points.buffer_start_ = thread + static_cast<int64_t>(*buffer + *start);
  points.buffer_top_ = thread + static_cast<int64_t>(*buffer + *top);
  points.buffer_end_ = thread + static_cast<int64_t>(*buffer + *end);
  points.outside_count_ = thread + static_cast<int64_t>(*buffer + *outside);
  return points;
}

// At the interval 0 the next gap is at most a byte, and at a wide one it is nearly always more.
bool SamplePoints::HasCountdown(JNIEnv* jni) const {
  const auto draw = [&](int interval) {
    jvmti_->SetHeapSamplingInterval(interval);
    jni->DeleteLocalRef(jni->NewByteArray(0));
    return Threw(jni) ? -1 : Field(jni, countdown_);
  };
  const int64_t none = draw(0);
  if (none != 0 && none != 1) return false;
  for (int trial = 0; trial < kIntervalTrials; ++trial) {
    if (const int64_t gap = draw(kTrialInterval); gap != none)
      return gap > 1 && gap < kLongestTrialGap;
  }
  return false;
}

int64_t SamplePoints::AllocatedBytes(JNIEnv* jni) const {
  // The thread runs native code, so a collector may be retiring its buffer just now. A call that
  // looks at an object waits until that is over. One of JNI's could draw a warning from
  // -Xcheck:jni.
  const auto read = [&](int64_t offset) {
    return __atomic_load_n(&Field(jni, offset), __ATOMIC_ACQUIRE);
  };
  jlong unused = 0;
  for (int64_t earlier = -1;; jvmti_->GetObjectSize(nullptr, &unused)) {
    const int64_t bytes = read(retired_bytes_) + read(buffer_top_) - read(buffer_start_);
    if (bytes == earlier) return bytes;
    earlier = bytes;
  }
}

int64_t SamplePoints::FreeBytes(JNIEnv* jni) const {
  return Field(jni, buffer_end_) - Field(jni, buffer_top_);
}

uint32_t SamplePoints::OutsideCount(JNIEnv* jni) const {
  return Load<uint32_t>(reinterpret_cast<const char*>(jni) + outside_count_);
}

// A buffer that seems full sends the next allocation into the JVM, which knows its true end. If a
// collector retires the buffer meanwhile, the exchange fails or is overwritten.
void SamplePoints::WakeSampler(JNIEnv* jni) const {
  int64_t end = __atomic_load_n(&Field(jni, buffer_end_), __ATOMIC_ACQUIRE);
  const int64_t top = __atomic_load_n(&Field(jni, buffer_top_), __ATOMIC_ACQUIRE);
  if (top == 0 || top >= end) return;
  __atomic_compare_exchange_n(&Field(jni, buffer_end_), &end, top, false, __ATOMIC_SEQ_CST,
                              __ATOMIC_SEQ_CST);
}

}  // namespace weft::agent
