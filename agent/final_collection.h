#ifndef WEFT_AGENT_FINAL_COLLECTION_H_
#define WEFT_AGENT_FINAL_COLLECTION_H_

#include <jvmti.h>

namespace weft::agent {

// Runs a full collection, so that what is left is reachable. The program must not notice: the
// thread that would start its finalizers and cleaners is stopped first, for good.
void CollectBeforeExit(jvmtiEnv* jvmti, JNIEnv* jni);

}  // namespace weft::agent

#endif  // WEFT_AGENT_FINAL_COLLECTION_H_
