#ifndef WEFT_AGENT_GUARDS_REFUSAL_H_
#define WEFT_AGENT_GUARDS_REFUSAL_H_

#include <jvmti.h>

#include "specs/rules/rule.h"

namespace weft::agent {

// The nearest class on the current thread's stack that is not the boot loader's, or null.
jclass CallingClass(jvmtiEnv* jvmti, JNIEnv* jni);

// The exception that refuses a call, or null if none can be made. Its class is the caller's own
// copy from weft-api.jar if it has one, so that it can be caught.
jobject NewRefusal(jvmtiEnv* jvmti, JNIEnv* jni, const guards::Rule& rule,
                   const guards::Check& check);

}  // namespace weft::agent

#endif  // WEFT_AGENT_GUARDS_REFUSAL_H_
