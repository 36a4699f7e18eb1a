#ifndef WEFT_AGENT_SESSION_AGENT_H_
#define WEFT_AGENT_SESSION_AGENT_H_

#include <jvmti.h>

#include <atomic>
#include <chrono>
#include <cstdint>

#include "agent/assertions/assertions.h"
#include "agent/census/census_taker.h"
#include "agent/census/code_facts.h"
#include "agent/inject/injector.h"
#include "agent/jvm/array_layout.h"
#include "agent/jvm/heap_use.h"
#include "agent/jvm/hotspot.h"
#include "agent/jvm/visit.h"
#include "agent/ledger/ledger.h"
#include "agent/resources/resource_watch.h"
#include "agent/session/housekeeper.h"
#include "agent/session/recorder.h"
#include "agent/session/settings.h"
#include "agent/tracking/callers.h"
#include "agent/tracking/follower.h"
#include "agent/tracking/generations.h"
#include "agent/tracking/heap_sampler.h"
#include "agent/tracking/indirect.h"
#include "agent/tracking/profiler.h"
#include "agent/tracking/rows.h"
#include "agent/tracking/stacks.h"
#include "agent/tracking/threads.h"
#include "agent/tracking/tracker.h"
#include "agent/weaving/class_loads.h"
#include "agent/weaving/escape_facts.h"
#include "agent/weaving/site_table.h"

namespace weft::agent {

// One spell of watching a JVM, from its start or from an attach to its end or a detach. It owns the
// parts and wires them together. One that was attached is destroyed by the next attach.
struct Agent {
  // Frames that `earlier` wove may still be running, so its ids keep their meaning.
  Agent(jvmtiEnv* env, JNIEnv* jni, const HotSpot& hotspot, Settings settings, Agent* earlier,
        bool attached);

  // The latest one, for a `Visit`. The JVM's callbacks carry no pointer of ours.
  static inline std::atomic<Agent*> current = nullptr;

  // Whether a probe's id is one that this agent knows.
  bool Serves(uint32_t id) { return !detached() && (rows.Find(id) != nullptr || sites.Knows(id)); }
  bool detached() const { return detached_.load(std::memory_order_relaxed); }
  bool Records() const { return !detached() && !for_assertions; }

  // Once the JVM's events are on.
  void Start(JNIEnv* jni);
  // Once they are off: restores the classes, and frees what was leaked and followed.
  void Detach(JNIEnv* jni);

  jvmtiEnv* const jvmti;
  const bool attached;
  const bool for_assertions;  // As in `Settings`.
  const HotSpot hotspot;
  Config config;
  const Scope scope;
  const ArrayLayout layout;
  const HeapUse heap;
  EscapeFacts facts;
  LateEscapes late_escapes{config};
  SiteTable sites;
  Governor governor;
  Ledger ledger;
  Threads& threads = *new Threads(ledger);  // Kept, since each thread tells it of its end.
  Follower follower{ledger};
  Rows rows{config, layout, sites, ledger};
  Injector injector{config.injections};
  HeapSampler sampler{jvmti, hotspot, governor};
  Callers callers{jvmti, sites, config.wrappers};
  Stacks stacks{callers};
  Profiler profiler{callers, governor, ledger.cleared_test()};
  IndirectTracker indirect{jvmti,  config,   callers,
                           rows,   follower, injector,
                           stacks, profiler, sampler.misplaces_samples()};
  RestingRows resting{jvmti, ledger};
  Tracker tracker{{jvmti, config, layout, facts, sampler, governor, late_escapes, sites, rows,
                   ledger, threads, follower, injector, indirect, stacks, profiler, resting}};
  const std::unique_ptr<Guards> guards;  // Null without rules.
  ResourceWatch resources;
  CodeFacts code;
  ClassLoads class_loads;
  Generations generations;
  DeepStacks deep_stacks{jvmti};
  CensusTaker censuses;
  Listener listener{JavaVersion(jvmti), sampler, threads, callers, class_loads};
  Assertions assertions{{jvmti, config, heap, generations, callers, code, class_loads, resources,
                         censuses, listener}};
  Recorder recorder{*this, generations.collector()};
  Housekeeper housekeeper;

 private:
  void StartIndirect(JNIEnv* jni);
  std::chrono::milliseconds DoChores(JNIEnv* jni);

  std::atomic<bool> detached_ = false;
  // The housekeeper's own.
  bool releasing_ = true;
  int64_t ticked_ms_ = 0;
  int64_t cooled_ms_ = 0;
  int64_t pauses_seen_ = 0;
  int64_t paused_ms_ = 0;
  int64_t swept_ms_ = 0;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_SESSION_AGENT_H_
