#ifndef WEFT_AGENT_TRACKING_TRACKING_H_
#define WEFT_AGENT_TRACKING_TRACKING_H_

#include <jvmti.h>

#include <cstdint>
#include <string>

#include "agent/inject/injector.h"
#include "agent/jvm/host.h"
#include "agent/ledger/governor.h"
#include "agent/ledger/ledger.h"
#include "agent/probes/probe_sampler.h"
#include "agent/probes/promoter.h"
#include "agent/probes/resting_rows.h"
#include "agent/probes/tracker.h"
#include "agent/rows/rows.h"
#include "agent/rows/threads.h"
#include "agent/samples/follower.h"
#include "agent/samples/heap_sampler.h"
#include "agent/samples/indirect.h"
#include "agent/samples/profiler.h"
#include "agent/samples/stacks.h"
#include "agent/tracking/generations.h"
#include "agent/weaving/weaving.h"

namespace weft::agent {

// The part of the agent that deals with single objects: it counts them by the line that made them,
// and follows a sample until it dies.
struct Tracking {
  // Probes of `earlier` may still be running, so its cells stay theirs.
  Tracking(const Host& host, JNIEnv* jni, Config& config, Weaving& weaving, Tracking* earlier);

  // Starts counting what the JDK allocates. Returns a note for the captures if that falls short.
  std::string StartIndirect(JNIEnv* jni);
  // Once no probe runs any more: frees what was leaked and followed.
  void Clear(JNIEnv* jni);

  // Whether a probe's id is one that this agent knows.
  bool Knows(uint32_t id) { return rows.Find(id) != nullptr || weaving.sites.Knows(id); }
  // WeftHooks.record and WeftHooks.recordSample.
  jint OnProbe(JNIEnv* jni, jobject object, jint length, uint32_t id);
  jint OnProbeSample(JNIEnv* jni, jobject object, jint length, uint32_t id, int level);

  // The rows as they are at this moment.
  void FillRows(Capture& capture);
  // Widens their bounds where sampling fell short, and adds the injections. It needs the censuses.
  void Complete(Capture& capture);

  const Host& host;
  Config& config;
  Weaving& weaving;
  Governor governor;
  Ledger ledger;
  Generations generations{host.hotspot, ledger};
  Threads& threads = *new Threads(ledger);  // Kept, since each thread tells it of its end.
  Rows rows{config, host.arrays, weaving.sites, ledger};
  Injector injector{config.injections};

  Follower follower{ledger};
  HeapSampler sampler{host.jvmti, host.hotspot, governor};
  Stacks stacks{weaving.callers};
  Profiler profiler{weaving.callers, governor, ledger.cleared_test()};
  IndirectTracker indirect{host.jvmti, config,   weaving.callers,
                           rows,       follower, injector,
                           stacks,     profiler, sampler.misplaces_samples()};

  RestingRows resting{host.jvmti, ledger};
  Promoter promoter{weaving, sampler, ledger, resting};

 private:
  void OnLibraryProbe(JNIEnv* jni, ThreadState& thread, jobject object);

  ProbeSampler probe_sampler_{governor, follower, stacks, profiler};
  Tracker tracker_{host, indirect, injector, probe_sampler_, promoter};
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_TRACKING_TRACKING_H_
