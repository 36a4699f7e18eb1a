#include "agent/guards/refusal.h"

#include <array>
#include <mutex>

#include "agent/jvm/hook_classes.h"
#include "agent/jvm/jvm.h"
#include "agent/jvm/method_ids.h"
#include "classfile/descriptor.h"

namespace weft::agent {
namespace {

constexpr std::array<std::string_view, 2> kExceptions = {"weft/api/GuardViolationException",
                                                         "weft/api/PredicateViolationException"};

jobject LoaderOf(jvmtiEnv* jvmti, jclass type) {
  jobject loader = nullptr;
  if (type != nullptr) jvmti->GetClassLoader(type, &loader);
  return loader;
}

jclass OwnCopy(JNIEnv* jni, size_t exception) {
  static std::mutex mutex;
  static std::array<jclass, kExceptions.size()> copies = {};
  const std::lock_guard lock(mutex);
  for (size_t i = 0; i <= exception; ++i) {
    if (copies[i] == nullptr) copies[i] = DefineInBootLoader(jni, EmbeddedClass(kExceptions[i]));
    if (Threw(jni)) return nullptr;
  }
  return copies[exception];
}

}  // namespace

jclass CallingClass(jvmtiEnv* jvmti, JNIEnv* jni) {
  jvmtiFrameInfo frame{};
  for (jint depth = 0; !ReadFrames(jvmti, depth, {&frame, 1}).empty(); ++depth) {
    jclass type = nullptr;
    jvmti->GetMethodDeclaringClass(frame.method, &type);
    if (LoaderOf(jvmti, type) != nullptr) return type;
    jni->DeleteLocalRef(type);
  }
  return nullptr;
}

jobject NewRefusal(jvmtiEnv* jvmti, JNIEnv* jni, const guards::Rule& rule,
                   const guards::Check& check) {
  const size_t exception = check.of_state ? 0 : 1;
  jclass type = LoadClass(jni, LoaderOf(jvmti, CallingClass(jvmti, jni)), kExceptions[exception]);
  if (type == nullptr) type = OwnCopy(jni, exception);
  if (type == nullptr) return nullptr;
  jmethodID constructor =
      jni->GetMethodID(type, "<init>", "(Ljava/lang/String;Ljava/lang/String;)V");
  if (Threw(jni)) return nullptr;
  std::array<jvalue, 2> texts = {};
  for (size_t i = 0; i < texts.size(); ++i) {
    texts[i].l =
        jni->NewStringUTF(classfile::ToModifiedUtf8(i == 0 ? rule.name : check.message).c_str());
    if (Threw(jni)) return nullptr;
  }
  jobject refusal = jni->NewObjectA(type, constructor, texts.data());
  return Threw(jni) ? nullptr : refusal;
}

}  // namespace weft::agent
