#include "agent/jvm/jvm.h"

#include <algorithm>
#include <cstdio>
#include <ctime>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "classfile/descriptor.h"

namespace weft::agent {
namespace {

int64_t Read(clockid_t clock) {
  timespec now{};
  clock_gettime(clock, &now);
  return now.tv_sec * 1'000'000'000 + now.tv_nsec;
}

}  // namespace

bool Threw(JNIEnv* jni) {
  if (jni->ExceptionCheck() == JNI_FALSE) return false;
  jni->ExceptionClear();
  return true;
}

std::string TextOf(JNIEnv* jni, jstring text) {
  if (text == nullptr) return {};
  std::string bytes(jni->GetStringUTFLength(text), '\0');
  jni->GetStringUTFRegion(text, 0, jni->GetStringLength(text), bytes.data());
  return Threw(jni) ? "" : bytes;
}

std::string NameOf(jvmtiEnv* jvmti, jclass type) {
  JvmtiBuffer<char> signature(jvmti);
  jvmti->GetClassSignature(type, signature.Out(), nullptr);
  const std::string_view name = classfile::ClassNameOf(signature.Text());
  if (name.starts_with('[')) return std::string(name);
  constexpr std::string_view kLambda = "$$Lambda";
  const size_t lambda = name.find(kLambda);
  return std::string(
      name.substr(0, lambda == name.npos ? name.find('.') : lambda + kLambda.size()));
}

// Asking for the system loader is safe only once the JVM has chosen it, as it has by now.
jobject FindPlatformLoader(JNIEnv* jni) {
  const LocalFrame frame(jni);
  jclass type = jni->FindClass("java/lang/ClassLoader");
  jobject loader = jni->CallStaticObjectMethod(
      type, jni->GetStaticMethodID(type, "getSystemClassLoader", "()Ljava/lang/ClassLoader;"));
  if (Threw(jni) || loader == nullptr) return nullptr;
  jfieldID parent = jni->GetFieldID(type, "parent", "Ljava/lang/ClassLoader;");
  jobject outermost = nullptr;
  while ((loader = jni->GetObjectField(loader, parent)) != nullptr) outermost = loader;
  return outermost == nullptr ? nullptr : jni->NewGlobalRef(outermost);
}

jclass LoadClass(JNIEnv* jni, jobject loader, std::string_view name) {
  std::string binary(name);
  std::ranges::replace(binary, '/', '.');
  jstring text = jni->NewStringUTF(binary.c_str());
  if (Threw(jni)) return nullptr;
  // `FindClass` would ask the loader of whatever method is running.
  jclass type = jni->GetObjectClass(jni->GetObjectClass(text));
  jmethodID for_name = jni->GetStaticMethodID(
      type, "forName", "(Ljava/lang/String;ZLjava/lang/ClassLoader;)Ljava/lang/Class;");
  jobject found = jni->CallStaticObjectMethod(type, for_name, text, JNI_FALSE, loader);
  return Threw(jni) ? nullptr : static_cast<jclass>(found);
}

MethodName NameOf(jvmtiEnv* jvmti, jmethodID method) {
  JvmtiBuffer<char> name(jvmti);
  JvmtiBuffer<char> descriptor(jvmti);
  jvmti->GetMethodName(method, name.Out(), descriptor.Out(), nullptr);
  return {std::string(name.Text()), std::string(descriptor.Text())};
}

std::string SystemProperty(jvmtiEnv* jvmti, const char* name) {
  JvmtiBuffer<char> value(jvmti);
  jvmti->GetSystemProperty(name, value.Out());
  return std::string(value.Text());
}

int JavaVersion(jvmtiEnv* jvmti) {
  int version = 0;
  const std::string text = SystemProperty(jvmti, "java.vm.specification.version");
  return absl::SimpleAtoi(text.substr(text.find('.') + 1), &version) ? version : 0;
}

void Say(std::string_view message) {
  std::fputs(absl::StrCat("weft: ", message, "\n").c_str(), stderr);
}

int64_t NowNanos() { return Read(CLOCK_MONOTONIC); }
int64_t CoarseNanos() { return Read(CLOCK_MONOTONIC_COARSE); }

}  // namespace weft::agent
