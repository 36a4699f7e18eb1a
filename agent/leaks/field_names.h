#ifndef WEFT_AGENT_LEAKS_FIELD_NAMES_H_
#define WEFT_AGENT_LEAKS_FIELD_NAMES_H_

#include <jvmti.h>

#include <vector>

#include "agent/leaks/heap_graph.h"

namespace weft::agent {

// The fields of a class, at the indexes by which a heap walk reports them (JVMTI,
// jvmtiHeapReferenceInfoField). Those that belong to its interfaces have no name.
std::vector<Label> FieldsOf(jvmtiEnv* jvmti, JNIEnv* jni, jclass type);

}  // namespace weft::agent

#endif  // WEFT_AGENT_LEAKS_FIELD_NAMES_H_
