#include "agent/jvm/heap_use.h"

#include "agent/jvm/jvm.h"

namespace weft::agent {

HeapUse::HeapUse(JNIEnv* jni) {
  const LocalFrame frame(jni);
  jclass type = jni->FindClass("java/lang/Runtime");
  if (Threw(jni)) return;
  jobject runtime = jni->CallStaticObjectMethod(
      type, jni->GetStaticMethodID(type, "getRuntime", "()Ljava/lang/Runtime;"));
  if (Threw(jni)) return;
  runtime_ = jni->NewGlobalRef(runtime);
  total_ = jni->GetMethodID(type, "totalMemory", "()J");
  free_ = jni->GetMethodID(type, "freeMemory", "()J");
  most_ = jni->GetMethodID(type, "maxMemory", "()J");
}

int64_t HeapUse::Ask(JNIEnv* jni, jmethodID method) const {
  if (runtime_ == nullptr) return 0;
  const jlong bytes = jni->CallLongMethod(runtime_, method);
  return Threw(jni) ? 0 : bytes;
}

}  // namespace weft::agent
