#ifndef WEFT_AGENT_JVM_METHOD_IDS_H_
#define WEFT_AGENT_JVM_METHOD_IDS_H_

#include <jvmti.h>

#include <span>
#include <vector>

// The JVMTI calls that make method ids. Asked for the id of a method that a redefinition replaced,
// HotSpot moves its class's table of ids, and frees the old one under any thread that is reading
// it. So from the first redefinition on, these calls take turns.
namespace weft::agent {

// Before any agent's redefinition takes effect.
void ExpectReplacedMethods();

// The current thread's frames from `depth` on, as many as fit. Empty past the last.
std::span<jvmtiFrameInfo> ReadFrames(jvmtiEnv* jvmti, jint depth, std::span<jvmtiFrameInfo> room);

std::vector<jmethodID> MethodsOf(jvmtiEnv* jvmti, jclass type);

}  // namespace weft::agent

#endif  // WEFT_AGENT_JVM_METHOD_IDS_H_
