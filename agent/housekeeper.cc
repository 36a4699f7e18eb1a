#include "agent/housekeeper.h"

#include <chrono>
#include <utility>

#include "agent/jvm.h"

namespace weft::agent {
namespace {

constexpr int64_t kSecond = 1'000'000'000;
constexpr std::chrono::milliseconds kIdleWait(250);
// For a second after a concurrent collector's pause, its cycle may end at any moment.
constexpr std::chrono::milliseconds kPollingWait(1);

}  // namespace

bool Housekeeper::Start(jvmtiEnv* jvmti, JNIEnv* jni) {
  const LocalFrame frame(jni);
  JvmtiBuffer<jthreadGroup> groups(jvmti);
  jvmti->GetTopThreadGroups(groups.OutCount(), groups.Out());
  if (groups.Items().empty()) return false;
  jclass type = jni->FindClass("java/lang/Thread");
  jmethodID constructor =
      jni->GetMethodID(type, "<init>", "(Ljava/lang/ThreadGroup;Ljava/lang/String;)V");
  jobject thread =
      jni->NewObject(type, constructor, groups.Items().front(), jni->NewStringUTF("Weft"));
  if (Threw(jni)) return false;
  const auto run = [](jvmtiEnv*, JNIEnv* own_jni, void* self) {
    static_cast<Housekeeper*>(self)->Run(own_jni);
  };
  return jvmti->RunAgentThread(thread, run, this, JVMTI_THREAD_NORM_PRIORITY) == JVMTI_ERROR_NONE;
}

void Housekeeper::Wake() {
  const std::lock_guard lock(mutex_);
  woken_ = true;
  changed_.notify_one();
}

void Housekeeper::Stop() {
  stopping_ = true;
  Wake();
}

void Housekeeper::Run(JNIEnv* jni) {
  const Mute mute(threads_.Current());
  int64_t cooled_at = CoarseNanos();
  int64_t woken_at = 0;
  while (!stopping_) {
    generations_.Poll(jni);
    while (!stopping_ && follower_.Release(jni)) generations_.Poll(jni);
    const int64_t now = CoarseNanos();
    if (now - cooled_at > kSecond) ledger_.CoolDown(cooled_at = now);
    const bool cycling = generations_.needs_polling() && now - woken_at < kSecond;
    std::unique_lock lock(mutex_);
    if (changed_.wait_for(lock, cycling ? kPollingWait : kIdleWait, [&] { return woken_; })) {
      woken_ = false;
      woken_at = CoarseNanos();
    }
  }
}

}  // namespace weft::agent
