#ifndef WEFT_AGENT_SAMPLES_INDIRECT_H_
#define WEFT_AGENT_SAMPLES_INDIRECT_H_

#include <jvmti.h>

#include <cstdint>
#include <string>
#include <vector>

#include "agent/inject/injector.h"
#include "agent/rows/rows.h"
#include "agent/rows/threads.h"
#include "agent/samples/follower.h"
#include "agent/samples/profiler.h"
#include "agent/samples/stacks.h"
#include "agent/sites/callers.h"

namespace weft::agent {

struct Allocation {
  jobject object = nullptr;
  jclass type = nullptr;
  int64_t bytes = 0;
  double weight = 1;
};

// Charges objects that were seen in the heap, or in a library's code, to the nearest calling line
// in scope, unless a probe counts them.
//
// An object made under a wrapped call may be that call's result, which its probe counts, or a
// by-product of the same class. It waits as `Undecided` until the probe shows which.
class IndirectTracker {
 public:
  IndirectTracker(jvmtiEnv* jvmti, const Config& config, Callers& callers, Rows& rows,
                  Follower& follower, Injector& injector, Stacks& stacks, Profiler& profiler,
                  bool misplaced_samples)
      : jvmti_(jvmti),
        config_(config),
        callers_(callers),
        rows_(rows),
        follower_(follower),
        injector_(injector),
        stacks_(stacks),
        profiler_(profiler),
        misplaced_samples_(misplaced_samples) {}

  // Whether every object of a site's type that is made under it is one of its own. Only then may
  // its probe stop passing objects to native code.
  static bool TypeTells(const WovenSite& site);

  // `from_probe` is as for `Callers::Find`.
  void OnAllocation(JNIEnv* jni, ThreadState& thread, const Allocation& seen, bool from_probe);
  // The probe of `site` has counted `object`.
  void Claim(JNIEnv* jni, ThreadState& thread, const WovenSite& site, jobject object);
  // Charges all that is still undecided. It needs no JNI. A call that is under way may then have
  // its result counted twice, so it is not for periodic captures.
  void SettleAll(Threads& threads);

 private:
  TrackedRow* DirectRow(const WovenSite& site, const std::string& type);
  void ChargeEndedCalls(JNIEnv* jni, ThreadState& thread, const Undecided& newest,
                        std::vector<Undecided>& waiting);
  void ChargeOverdue(JNIEnv* jni, ThreadState& thread, std::vector<Undecided>& waiting);
  void Charge(JNIEnv* jni, ThreadState& thread, const Undecided& object);

  jvmtiEnv* const jvmti_;
  const Config& config_;
  Callers& callers_;
  Rows& rows_;
  Follower& follower_;
  Injector& injector_;
  Stacks& stacks_;
  Profiler& profiler_;
  const bool misplaced_samples_;  // See `HeapSampler::misplaces_samples`.
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_SAMPLES_INDIRECT_H_
