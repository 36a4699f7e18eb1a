#ifndef WEFT_AGENT_SESSION_CONNECT_H_
#define WEFT_AGENT_SESSION_CONNECT_H_

#include <jvmti.h>

#include <string>

#include "absl/status/status.h"
#include "agent/session/settings.h"

namespace weft::agent {

// Starts watching a JVM that is live. After a failure the program runs as it would alone.
absl::Status Connect(JNIEnv* jni, Settings settings);

// Starts an agent that only serves assertions, unless one of this library is at work already.
absl::Status ConnectForAssertions(JNIEnv* jni);

// Does what `weft attach`, `dump` or `detach` asks in an exchange file, and replies there.
void ServeRequest(JNIEnv* jni, const std::string& exchange_file);

}  // namespace weft::agent

#endif  // WEFT_AGENT_SESSION_CONNECT_H_
