#include "agent/samples/follower.h"

#include <array>

#include "agent/jvm/jvm.h"

namespace weft::agent {

bool Follower::CanFollow(JNIEnv* jni) {
  const LocalFrame frame(jni);
  jweak alive = jni->NewWeakGlobalRef(jni->FindClass("java/lang/Object"));
  const bool readable = alive != nullptr && !IsCleared(alive);
  jni->DeleteWeakGlobalRef(alive);
  return readable;
}

ClearedTest Follower::AskIfCleared(JNIEnv* jni) {
  static JavaVM* vm = nullptr;
  jni->GetJavaVM(&vm);
  return [](Handle handle) {
    JNIEnv* own = nullptr;
    return vm->GetEnv(reinterpret_cast<void**>(&own), JNI_VERSION_1_8) == JNI_OK &&
           own->IsSameObject(static_cast<jweak>(handle), nullptr) == JNI_TRUE;
  };
}

bool Follower::Release(JNIEnv* jni) {
  std::array<Handle, Lane::kBuffered> batch;
  const std::span<Handle> released = ledger_.TakeReleased(batch);
  for (Handle handle : released) jni->DeleteWeakGlobalRef(static_cast<jweak>(handle));
  return !released.empty();
}

}  // namespace weft::agent
