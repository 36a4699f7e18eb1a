#ifndef WEFT_AGENT_RECORDING_REFERENCE_HANDLER_H_
#define WEFT_AGENT_RECORDING_REFERENCE_HANDLER_H_

#include <jvmti.h>

namespace weft::agent {

// Stops, for good, the thread that starts finalizers and cleaners, so that the program does not
// notice the collection that Weft runs at its exit.
void SuspendReferenceHandler(jvmtiEnv* jvmti, JNIEnv* jni);

}  // namespace weft::agent

#endif  // WEFT_AGENT_RECORDING_REFERENCE_HANDLER_H_
