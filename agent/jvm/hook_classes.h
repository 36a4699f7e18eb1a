#ifndef WEFT_AGENT_JVM_HOOK_CLASSES_H_
#define WEFT_AGENT_JVM_HOOK_CLASSES_H_

#include <jvmti.h>

#include <initializer_list>
#include <map>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace weft::agent {

struct Native {
  const char* name;
  const char* descriptor;
  void* function;
};

inline JNINativeMethod MethodOf(const Native& native) {
  return {const_cast<char*>(native.name), const_cast<char*>(native.descriptor), native.function};
}

template <typename Function>
void* Address(Function* function) {
  return reinterpret_cast<void*>(function);
}

// Descriptors of annotations that the JIT heeds in the boot loader's classes.
struct JitAnnotations {
  explicit JitAnnotations(int java_version);

  std::string package;  // Of most of them, with its last slash.
  std::string force_inline;
  std::string hidden;
};

// The bytes of a class of agent/java or of weft-api.jar's exceptions.
std::string_view EmbeddedClass(std::string_view name);

// Returns a global reference, or null with an exception pending.
jclass DefineInBootLoader(JNIEnv* jni, std::string_view bytes);

// Now, so that no probe ever runs or waits for a class initialiser.
absl::Status Initialise(JNIEnv* jni, const std::vector<jclass>& types);

// Defines Weft's Java classes straight into the boot loader. Nothing is added to the boot class
// path, which would turn class-data sharing off.
class HookClasses {
 public:
  explicit HookClasses(int java_version) : java_version_(java_version) {}

  // Whether another copy of the agent has been here.
  static bool AlreadyDefined(jvmtiEnv* jvmti, JNIEnv* jni);

  // Defines `java.lang.NAME` from agent/java, without initialising it. Returns a global reference.
  absl::StatusOr<jclass> Define(JNIEnv* jni, std::string_view name,
                                std::initializer_list<Native> natives);

  // Binds native methods of a class in the boot loader, once any class is defined. It may leave an
  // exception pending.
  void Bind(JNIEnv* jni, jclass type, std::initializer_list<Native> natives) const;

  int java_version() const { return java_version_; }

  // A new copy of WeftLeak: the first under that name, and the rest with a number.
  absl::StatusOr<jclass> DefineLeakHolder(JNIEnv* jni);

  // The bridge class for a shape of constructor, or null with an exception pending.
  jclass Bridge(JNIEnv* jni, const std::string& shape);

 private:
  const int java_version_;
  const JitAnnotations annotations_{java_version_};
  jclass trampoline_ = nullptr;
  int leak_holders_ = 0;
  std::mutex mutex_;
  std::map<std::string, jclass> bridges_;
  int bridges_made_ = 0;
};

inline constexpr std::string_view kBridgePrefix = "java/lang/WeftBridge";
inline constexpr std::string_view kRelayPrefix = "java/lang/WeftRelay";

}  // namespace weft::agent

#endif  // WEFT_AGENT_JVM_HOOK_CLASSES_H_
