#include "agent/census/deep_stacks.h"

#include <malloc.h>

#include <algorithm>

#include "agent/jvm/jvm.h"

namespace weft::agent {
namespace {

constexpr int kFirstToRemakeObjects = 16;
constexpr int64_t kNanosBetweenCounts = 20'000'000;
constexpr int64_t kNanosToCalm = 2'000'000'000;
// A frame takes up to 5 KiB, which the JVM keeps in a pool that it empties every five seconds.
constexpr int kFramesWorthReturning = 4096;
constexpr int64_t kNanosInPool = 7'000'000'000;

}  // namespace

DeepStacks::DeepStacks(jvmtiEnv* jvmti)
    : jvmti_(jvmti), matter_(JavaVersion(jvmti) >= kFirstToRemakeObjects) {}

int DeepStacks::Count(jthread thread) {
  jint frames = 0;
  if (jvmti_->GetFrameCount(thread, &frames) != JVMTI_ERROR_NONE) return 0;
  if (frames > kMostFrames) calm_at_ = CoarseNanos() + kNanosToCalm;
  return frames;
}

void DeepStacks::CountOwn() {
  const int64_t now = CoarseNanos();
  if (!matter_ || now - counted_at_ < kNanosBetweenCounts || calm_at_ - now > kNanosToCalm / 2)
    return;
  counted_at_ = now;
  Count(nullptr);
}

int DeepStacks::Deepest(JNIEnv* jni) {
  if (!matter_) return 0;
  const LocalFrame frame(jni, 1 << 15);
  JvmtiBuffer<jthread> threads(jvmti_);
  jvmti_->GetAllThreads(threads.OutCount(), threads.Out());
  int deepest = 0;
  int64_t all = 0;
  for (jthread thread : threads.Items()) {
    const int frames = Count(thread);
    deepest = std::max(deepest, frames);
    all += frames;
  }
  if (all > kFramesWorthReturning) return_at_ = CoarseNanos() + kNanosInPool;
  return deepest;
}

void DeepStacks::ReturnMemory() {
  if (return_at_ == 0 || CoarseNanos() < return_at_) return;
  return_at_ = 0;
  malloc_trim(0);
}

bool DeepStacks::ForbidCensus(JNIEnv* jni) { return Deepest(jni) > kMostFrames; }

// A thread may stay deep for good, so one that is only fairly deep is waited for once.
bool DeepStacks::PutOffCensus(JNIEnv* jni) {
  const int64_t now = CoarseNanos();
  if (now < look_at_ || calm_at_ - now > kNanosToCalm / 2) return true;
  const bool deep = Deepest(jni) > kDeepFrames;
  if (!deep) waits_until_ = 0;
  if (deep && waits_until_ == 0) waits_until_ = now + kNanosToCalm;
  if (now >= calm_at_ && now >= waits_until_) return false;
  look_at_ = now + kNanosBetweenCounts;
  return true;
}

}  // namespace weft::agent
