#ifndef WEFT_AGENT_SESSION_API_NATIVES_H_
#define WEFT_AGENT_SESSION_API_NATIVES_H_

#include <jni.h>

namespace weft::agent {

// Binds the native methods of `weft.api.Engine`, in whichever class loader, to the current agent.
// It leaves an exception pending if that class is of another release.
void BindApi(JNIEnv* jni, jclass engine);

}  // namespace weft::agent

#endif  // WEFT_AGENT_SESSION_API_NATIVES_H_
