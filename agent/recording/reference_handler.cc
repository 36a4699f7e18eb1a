#include "agent/recording/reference_handler.h"

#include <chrono>
#include <thread>

#include "agent/jvm/jvm.h"

namespace weft::agent {
namespace {

constexpr int kAttempts = 50;

jthread FindReferenceHandler(jvmtiEnv* jvmti, JNIEnv* jni) {
  JvmtiBuffer<jthread> threads(jvmti);
  jvmti->GetAllThreads(threads.OutCount(), threads.Out());
  for (jthread thread : threads.Items()) {
    jvmtiThreadInfo info{};
    if (jvmti->GetThreadInfo(thread, &info) != JVMTI_ERROR_NONE) continue;
    JvmtiBuffer<char> name(jvmti);
    *name.Out() = info.name;
    jni->DeleteLocalRef(info.thread_group);
    jni->DeleteLocalRef(info.context_class_loader);
    if (name.Text() == "Reference Handler") return thread;
  }
  return nullptr;
}

// On JDK 8 a busy handler may hold a lock that every collection needs.
void Suspend(jvmtiEnv* jvmti, jthread handler) {
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    if (jvmti->SuspendThread(handler) != JVMTI_ERROR_NONE) return;
    jint state = 0;
    jvmti->GetThreadState(handler, &state);
    if (JavaVersion(jvmti) > 8 || (state & JVMTI_THREAD_STATE_IN_OBJECT_WAIT) != 0) return;
    jvmti->ResumeThread(handler);
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
}

}  // namespace

void SuspendReferenceHandler(jvmtiEnv* jvmti, JNIEnv* jni) {
  const LocalFrame frame(jni, 1 << 15);
  // Only one agent may suspend threads, so this is asked for last, and a debugger may have it.
  jvmtiCapabilities wanted{};
  wanted.can_suspend = 1;
  if (jvmti->AddCapabilities(&wanted) == JVMTI_ERROR_NONE) {
    if (jthread handler = FindReferenceHandler(jvmti, jni)) Suspend(jvmti, handler);
  }
}

}  // namespace weft::agent
