#ifndef WEFT_AGENT_SESSION_EVENTS_H_
#define WEFT_AGENT_SESSION_EVENTS_H_

#include <jvmti.h>

#include "absl/status/statusor.h"

// The JVM's events, which go to the current agent.
namespace weft::agent {

// An environment with the capabilities that they need.
absl::StatusOr<jvmtiEnv*> NewEnvironment(JavaVM* vm);

void SetEvents(jvmtiEnv* jvmti, jvmtiEventMode mode);

}  // namespace weft::agent

#endif  // WEFT_AGENT_SESSION_EVENTS_H_
