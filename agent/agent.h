#ifndef WEFT_AGENT_AGENT_H_
#define WEFT_AGENT_AGENT_H_

#include <jvmti.h>

#include <atomic>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "agent/array_layout.h"
#include "agent/callers.h"
#include "agent/class_loads.h"
#include "agent/escape_facts.h"
#include "agent/follower.h"
#include "agent/generations.h"
#include "agent/heap_sampler.h"
#include "agent/hook_classes.h"
#include "agent/hotspot.h"
#include "agent/housekeeper.h"
#include "agent/indirect.h"
#include "agent/injector.h"
#include "agent/ledger/ledger.h"
#include "agent/rows.h"
#include "agent/settings.h"
#include "agent/site_table.h"
#include "agent/threads.h"
#include "agent/tracker.h"

namespace weft::agent {

// Owns the agent's parts and wires them together; each part sees only those it is given. It is
// never destroyed, since threads may allocate until the process is gone.
struct Agent {
  Agent(jvmtiEnv* env, JNIEnv* jni, const HotSpot& hotspot, Settings settings);

  // Starts what finds indirect allocations, or notes why nothing can.
  void StartIndirect(JNIEnv* jni);

  // These two need no JNI and no room in the Java heap.
  Capture TakeCapture(std::string_view reason, bool collected);
  void SaveCapture(std::string_view reason, bool collected);

  void OnShutdownHook(JNIEnv* jni);
  void OnVmDeath();
  void OnOutOfMemory();

  jvmtiEnv* const jvmti;
  Config config;
  const Scope scope;
  const ArrayLayout layout;
  EscapeFacts facts;
  HookClasses hook_classes;
  SiteTable sites;
  Ledger ledger;
  Threads threads{ledger};
  Follower follower{ledger};
  Rows rows{config, layout, sites, ledger};
  Injector injector{config.injections};
  HeapSampler sampler{jvmti};
  Callers callers{jvmti, sites, config.wrappers};
  IndirectTracker indirect{jvmti, callers, rows, follower, injector};
  Tracker tracker{{jvmti, config, layout, facts, sampler, sites, rows, ledger, threads, follower,
                   injector, indirect}};
  ClassLoads class_loads;
  Generations generations;
  Housekeeper housekeeper{ledger, follower, generations, threads};

 private:
  Capture constant_;  // What is the same in every capture of this JVM.
  std::mutex saving_;
  bool saved_last_ = false;
  std::atomic<int64_t> out_of_memory_at_ = 0;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_AGENT_H_
