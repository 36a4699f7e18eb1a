#ifndef WEFT_AGENT_RESOURCES_HOOKS_NATIVE_CALLER_H_
#define WEFT_AGENT_RESOURCES_HOOKS_NATIVE_CALLER_H_

#include <jvmti.h>

#include <cstdint>
#include <optional>

#include "agent/jvm/hotspot.h"
#include "agent/resources/hooks/loaded_objects.h"

namespace weft::agent {

// Tells a hook in a library whether it may call the JVM. That is so only if Java code has called
// straight into native code, and no signal has come between. The JVM calls libraries too, as it
// does to read a jar, and a call back from there would free the handles that it is using.
class NativeCaller {
 public:
  // Empty on a JVM whose threads cannot be read.
  static std::optional<NativeCaller> Find(const HotSpot& hotspot, jvmtiEnv* jvmti, JNIEnv* jni);

  // The current thread's, or null if it must not be used.
  JNIEnv* Jni() const;

 private:
  UnwindCheck unwinding_;
  JavaVM* vm_ = nullptr;
  // From a thread's `JNIEnv`.
  int64_t state_ = 0;
  int64_t last_java_frame_ = 0;
  uint64_t jvm_start_ = 0;
  uint64_t jvm_end_ = 0;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_RESOURCES_HOOKS_NATIVE_CALLER_H_
