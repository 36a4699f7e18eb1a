#ifndef WEFT_AGENT_GUARDS_NATIVES_H_
#define WEFT_AGENT_GUARDS_NATIVES_H_

#include <jni.h>

#include "absl/status/status.h"
#include "agent/guards/guards.h"
#include "agent/jvm/hook_classes.h"

namespace weft::agent {

// Defines the Java classes that guards run on, unless an earlier spell has, and starts `guards`.
absl::Status ConnectGuards(JNIEnv* jni, HookClasses& classes, Guards& guards);

// The native method `WeftLinker.relay`.
jobject JNICALL RelayOfGuard(JNIEnv* jni, jclass, jint id);

}  // namespace weft::agent

#endif  // WEFT_AGENT_GUARDS_NATIVES_H_
