#include "agent/session/housekeeper.h"

#include <cstdio>
#include <new>

#include "agent/jvm/jvm.h"

namespace weft::agent {

bool Housekeeper::Start(jvmtiEnv* jvmti, JNIEnv* jni, Round round) {
  round_ = std::move(round);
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
    static_cast<Housekeeper*>(self)->running_ = false;
  };
  running_ = true;
  if (jvmti->RunAgentThread(thread, run, this, JVMTI_THREAD_NORM_PRIORITY) == JVMTI_ERROR_NONE)
    return true;
  return running_ = false;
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

void Housekeeper::Run(JNIEnv* jni) try {
  while (!stopping_) {
    const std::chrono::milliseconds wait = round_(jni);
    std::unique_lock lock(mutex_);
    changed_.wait_for(lock, wait, [&] { return std::exchange(woken_, false); });
  }
} catch (const std::bad_alloc&) {
  std::fputs("weft: native memory ran out, so periodic captures have stopped\n", stderr);
}

}  // namespace weft::agent
