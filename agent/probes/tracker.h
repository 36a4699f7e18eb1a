#ifndef WEFT_AGENT_PROBES_TRACKER_H_
#define WEFT_AGENT_PROBES_TRACKER_H_

#include <jvmti.h>

#include <cstdint>

#include "agent/inject/injector.h"
#include "agent/jvm/host.h"
#include "agent/probes/probe_sampler.h"
#include "agent/probes/promoter.h"
#include "agent/rows/rows.h"
#include "agent/rows/threads.h"
#include "agent/samples/indirect.h"

namespace weft::agent {

// Measures and counts each object that a probe passes to native code, and hands it on. Both calls
// return the row's new word for WeftHooks.java, or 0.
class Tracker {
 public:
  Tracker(const Host& host, IndirectTracker& indirect, Injector& injector, ProbeSampler& sampler,
          Promoter& promoter)
      : host_(host),
        indirect_(indirect),
        injector_(injector),
        sampler_(sampler),
        promoter_(promoter) {}

  // For a row that has no cell. `length` is an array's.
  jint Record(JNIEnv* jni, ThreadState& thread, TrackedRow& row, jobject object, jint length);
  // For a row that has one, whose probe has counted the object and picked it as a sample.
  jint RecordSample(JNIEnv* jni, ThreadState& thread, TrackedRow& row, jobject object, jint length,
                    int level);

 private:
  int64_t SizeOf(TrackedRow& row, jobject object, jint length) const;

  const Host& host_;
  IndirectTracker& indirect_;
  Injector& injector_;
  ProbeSampler& sampler_;
  Promoter& promoter_;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_PROBES_TRACKER_H_
