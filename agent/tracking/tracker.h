#ifndef WEFT_AGENT_TRACKING_TRACKER_H_
#define WEFT_AGENT_TRACKING_TRACKER_H_

#include <jvmti.h>

#include <cstdint>
#include <mutex>

#include "agent/inject/injector.h"
#include "agent/jvm/array_layout.h"
#include "agent/ledger/governor.h"
#include "agent/tracking/follower.h"
#include "agent/tracking/heap_sampler.h"
#include "agent/tracking/indirect.h"
#include "agent/tracking/resting_rows.h"
#include "agent/tracking/rows.h"
#include "agent/tracking/threads.h"
#include "agent/weaving/class_loads.h"
#include "agent/weaving/escape_facts.h"
#include "agent/weaving/late_escapes.h"
#include "agent/weaving/site_table.h"

namespace weft::agent {

// The native half of the probes: counts the objects of quiet rows, gives busy rows their cells, and
// takes their samples.
class Tracker {
 public:
  struct Parts {
    jvmtiEnv* jvmti;
    const Config& config;
    const ArrayLayout& layout;
    const EscapeFacts& facts;
    const HeapSampler& sampler;
    Governor& governor;
    LateEscapes& late_escapes;
    SiteTable& sites;
    Rows& rows;
    Ledger& ledger;
    Threads& threads;
    Follower& follower;
    Injector& injector;
    IndirectTracker& indirect;
    Stacks& stacks;
    Profiler& profiler;
    RestingRows& resting;
  };

  explicit Tracker(const Parts& parts) : parts_(parts) {}

  // WeftHooks.record and WeftHooks.recordSample.
  jint Record(JNIEnv* jni, jobject object, jint length, uint32_t id);
  jint RecordSample(JNIEnv* jni, jobject object, jint length, uint32_t id, int level);

  // A class that differs from the metadata is loading, and may keep what was proved frame-local.
  void DistrustMetadata();

 private:
  int64_t SizeOf(TrackedRow& row, jobject object, jint length) const;
  void RecordInLibrary(JNIEnv* jni, ThreadState& thread, jobject object);
  void MaybeFollow(JNIEnv* jni, Lane& lane, TrackedRow& row, jobject object, int64_t bytes);
  // Books a sample of the row, and returns the level of its next.
  int TakeSample(TrackedRow& row, int64_t now);
  void StartTrial(TrackedRow& row, int64_t count) const;
  // Gives the row a cell, and with `settle` chooses for good how its liveness is known.
  void Promote(TrackedRow& row, int64_t count, bool settle);
  void ChooseLiveness(TrackedRow& row, int64_t count) const;
  Escape EscapeOf(const TrackedRow& row) const;
  bool IsHot(const TrackedRow& row, int64_t count) const;

  const Parts parts_;
  std::mutex promoting_;
  Throttle all_rows_;
  Throttle sampled_rows_;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_TRACKING_TRACKER_H_
