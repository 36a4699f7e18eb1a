#ifndef WEFT_AGENT_HOOK_CLASSES_H_
#define WEFT_AGENT_HOOK_CLASSES_H_

#include <jvmti.h>

#include <initializer_list>
#include <map>
#include <mutex>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace weft::agent {

struct Native {
  const char* name;
  const char* descriptor;
  void* function;
};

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

  // A new copy of WeftLeak: the first under that name, and the rest with a number.
  absl::StatusOr<jclass> DefineLeakHolder(JNIEnv* jni);

  // The bridge class for a shape of constructor, or null with an exception pending.
  jclass Bridge(JNIEnv* jni, const std::string& shape);

 private:
  std::string_view AnnotationPackage() const;

  const int java_version_;
  jclass trampoline_ = nullptr;
  int leak_holders_ = 0;
  std::mutex mutex_;
  std::map<std::string, jclass> bridges_;
  int bridges_made_ = 0;
};

inline constexpr std::string_view kBridgePrefix = "java/lang/WeftBridge";

}  // namespace weft::agent

#endif  // WEFT_AGENT_HOOK_CLASSES_H_
