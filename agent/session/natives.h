#ifndef WEFT_AGENT_SESSION_NATIVES_H_
#define WEFT_AGENT_SESSION_NATIVES_H_

#include <jni.h>

#include "absl/status/status.h"
#include "agent/session/agent.h"

namespace weft::agent {

// Gives `agent`, which is the current one, its Java classes. The first agent of a JVM defines those
// that all share, and binds their native methods. `serve` implements `WeftExit.serve`.
absl::Status ConnectJavaClasses(JNIEnv* jni, Agent& agent,
                                void(JNICALL* serve)(JNIEnv*, jclass, jstring));

}  // namespace weft::agent

#endif  // WEFT_AGENT_SESSION_NATIVES_H_
