#ifndef WEFT_AGENT_SESSION_AGENT_H_
#define WEFT_AGENT_SESSION_AGENT_H_

#include <jvmti.h>

#include <atomic>
#include <cstdint>

#include "agent/assertions/assertions.h"
#include "agent/census/census_taker.h"
#include "agent/jvm/host.h"
#include "agent/jvm/jvm.h"
#include "agent/recording/capture_taker.h"
#include "agent/recording/recorder.h"
#include "agent/resources/resource_watch.h"
#include "agent/session/chores.h"
#include "agent/session/housekeeper.h"
#include "agent/session/settings.h"
#include "agent/tracking/tracking.h"
#include "agent/visit/visit.h"
#include "agent/weaving/weaving.h"

namespace weft::agent {

// One spell of watching a JVM, from its start or from an attach to its end or a detach. It owns the
// parts, each of which knows only those above it. One that was attached is destroyed by the next
// attach.
struct Agent {
  Agent(const Host& jvm, JNIEnv* jni, Settings settings, Agent* earlier);

  // The latest one, for a `Visit`. The JVM's callbacks carry no pointer of ours.
  static inline std::atomic<Agent*> current = nullptr;

  bool Serves(uint32_t probe) { return !detached() && tracking.Knows(probe); }
  bool detached() const { return detached_.load(std::memory_order_relaxed); }
  bool Records() const { return !detached() && !for_assertions; }

  // Once the JVM's events are on.
  void Start(JNIEnv* jni);
  // Once they are off: restores the classes, and frees what was leaked and followed.
  void Detach(JNIEnv* jni);

  const Host host;
  const bool for_assertions;  // As in `Settings`.
  Config config;

  Weaving weaving;
  Tracking tracking;
  ResourceWatch resources;
  DeepStacks deep_stacks{host.jvmti};
  CensusTaker censuses;

  Listener listener{JavaVersion(host.jvmti), tracking.sampler, tracking.threads, weaving.callers,
                    weaving.class_loads};
  Assertions assertions{
      {host, config, weaving, tracking.generations, resources, censuses, listener}};

  CaptureTaker captures{weaving, tracking, censuses, resources};
  Recorder recorder{captures, tracking, censuses};
  Housekeeper housekeeper;

 private:
  Chores chores_{weaving, tracking, censuses, for_assertions ? nullptr : &recorder};
  std::atomic<bool> detached_ = false;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_SESSION_AGENT_H_
