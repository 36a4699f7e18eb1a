#ifndef WEFT_AGENT_INJECT_INJECTED_RESOURCE_H_
#define WEFT_AGENT_INJECT_INJECTED_RESOURCE_H_

#include <jni.h>

#include <cstdint>

#include "absl/status/statusor.h"
#include "agent/jvm/hook_classes.h"
#include "specs/config/config.h"

namespace weft::agent {

// Acquires one injection's resource, through WeftLeakSource.java.
class InjectedResource {
 public:
  // It acquires and releases one, so that no site is the first to initialise the JDK's classes.
  static absl::StatusOr<InjectedResource> Prepare(JNIEnv* jni, HookClasses& classes,
                                                  const Injection& injection);

  struct Attempt {
    jobject acquired = nullptr;  // A local reference, or null.
    bool exhausted = false;      // It failed, and not just for want of stack.
  };

  // It may run the program's own code, such as `InheritableThreadLocal.childValue`.
  Attempt Acquire(JNIEnv* jni) const;
  void Release(JNIEnv* jni, jobject acquired) const;

  // 0 for a resource that is counted.
  int64_t each_bytes() const { return each_bytes_; }

 private:
  int64_t MeasureMalloc(JNIEnv* jni) const;

  jmethodID acquire_ = nullptr;
  jmethodID release_ = nullptr;
  int64_t each_bytes_ = 0;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_INJECT_INJECTED_RESOURCE_H_
