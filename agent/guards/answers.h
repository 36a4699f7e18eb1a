#ifndef WEFT_AGENT_GUARDS_ANSWERS_H_
#define WEFT_AGENT_GUARDS_ANSWERS_H_

#include <jvmti.h>

#include "weaver/guards/routine.h"

// Answers a routine's questions about a loaded class, without initialising any.
namespace weft::agent {

// For the kinds whose answer is yes or no.
bool Holds(jvmtiEnv* jvmti, JNIEnv* jni, const guards::Question& question, jclass type);

// The `java.lang.reflect.Field` of that name in the class or the nearest superclass, or null.
jobject FindField(jvmtiEnv* jvmti, JNIEnv* jni, std::string_view name, jclass type);

}  // namespace weft::agent

#endif  // WEFT_AGENT_GUARDS_ANSWERS_H_
