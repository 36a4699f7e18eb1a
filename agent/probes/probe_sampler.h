#ifndef WEFT_AGENT_PROBES_PROBE_SAMPLER_H_
#define WEFT_AGENT_PROBES_PROBE_SAMPLER_H_

#include <jni.h>

#include <cstdint>

#include "agent/ledger/governor.h"
#include "agent/ledger/throttle.h"
#include "agent/rows/rows.h"
#include "agent/samples/follower.h"
#include "agent/samples/profiler.h"
#include "agent/samples/stacks.h"

namespace weft::agent {

// Of the objects that probes pass to native code, picks those to follow or to take a stack of. It
// thins out a row's samples as the row, or the whole program, allocates faster.
class ProbeSampler {
 public:
  struct Object {
    jobject reference;
    int64_t bytes;
  };

  ProbeSampler(Governor& governor, Follower& follower, Stacks& stacks, Profiler& profiler)
      : governor_(governor), follower_(follower), stacks_(stacks), profiler_(profiler) {}

  // For each object of a row that has no cell.
  void Offer(JNIEnv* jni, Lane& lane, TrackedRow& row, Object object);
  // For an object that a probe has picked with chance 2^-level. Sets the gap to its next.
  void Take(JNIEnv* jni, Lane& lane, TrackedRow& row, Object object, int level);

 private:
  void MaybeFollow(JNIEnv* jni, Lane& lane, TrackedRow& row, Object object);
  // Books a sample of the row, and returns the level of its next.
  int Book(TrackedRow& row, int64_t now);

  Governor& governor_;
  Follower& follower_;
  Stacks& stacks_;
  Profiler& profiler_;
  Throttle all_rows_;
  Throttle sampled_rows_;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_PROBES_PROBE_SAMPLER_H_
