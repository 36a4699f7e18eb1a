#ifndef WEFT_AGENT_CONNECT_H_
#define WEFT_AGENT_CONNECT_H_

#include <jvmti.h>

#include "absl/status/status.h"
#include "agent/settings.h"

namespace weft::agent {

// Builds the agent and connects it to a JVM that is live: its Java classes, their native methods
// and the JVM's events. After a failure the program runs as it would alone.
absl::Status Connect(JavaVM* vm, JNIEnv* jni, Settings settings);

}  // namespace weft::agent

#endif  // WEFT_AGENT_CONNECT_H_
