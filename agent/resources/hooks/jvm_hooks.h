#ifndef WEFT_AGENT_RESOURCES_HOOKS_JVM_HOOKS_H_
#define WEFT_AGENT_RESOURCES_HOOKS_JVM_HOOKS_H_

#include <jvmti.h>

#include "absl/status/status.h"
#include "agent/jvm/hook_classes.h"
#include "agent/jvm/hotspot.h"

// Sees what the JVM acquires for Java code: memory through `Unsafe`, threads and classes; and
// serves WeftResources.java.
namespace weft::agent {

// Once for the process, and after any other change to `Thread.start0`.
absl::Status HookJvm(JNIEnv* jni, const HotSpot& hotspot, HookClasses& classes);

// For JVMTI's `ClassLoad` event.
void JNICALL OnClassDefined(jvmtiEnv* jvmti, JNIEnv* jni, jthread thread, jclass type);

}  // namespace weft::agent

#endif  // WEFT_AGENT_RESOURCES_HOOKS_JVM_HOOKS_H_
