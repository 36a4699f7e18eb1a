#ifndef WEFT_AGENT_JVM_HOST_H_
#define WEFT_AGENT_JVM_HOST_H_

#include <jvmti.h>

#include "agent/jvm/array_layout.h"
#include "agent/jvm/heap_use.h"
#include "agent/jvm/hotspot.h"

namespace weft::agent {

// The JVM that an agent is in.
struct Host {
  Host(jvmtiEnv* jvmti, JNIEnv* jni, const HotSpot& hotspot, bool attached)
      : jvmti(jvmti),
        attached(attached),
        hotspot(hotspot),
        arrays(ArrayLayout::Measure(jvmti, jni)),
        heap(jni) {}

  jvmtiEnv* const jvmti;
  const bool attached;  // The program was running before the agent came.
  const HotSpot hotspot;
  const ArrayLayout arrays;
  const HeapUse heap;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_JVM_HOST_H_
