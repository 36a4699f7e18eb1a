#ifndef WEFT_AGENT_ROWS_CALL_RESULT_ROWS_H_
#define WEFT_AGENT_ROWS_CALL_RESULT_ROWS_H_

#include <jvmti.h>

#include <cstdint>

#include "agent/rows/rows.h"
#include "agent/sites/site_table.h"

namespace weft::agent {

// WeftShape.resolve: the id under which a call's results of class `type` count, or -1 if, on this
// `receiver`, the call does not reach a method of the wrapper table.
jint ResolveResult(jvmtiEnv* jvmti, JNIEnv* jni, const SiteRef& site, const WrapperTable& wrappers,
                   Rows& rows, jclass type, jclass receiver);

}  // namespace weft::agent

#endif  // WEFT_AGENT_ROWS_CALL_RESULT_ROWS_H_
