#include "agent/probes/probe_sampler.h"

#include <cmath>

#include "agent/jvm/jvm.h"

namespace weft::agent {
namespace {

// As in WeftHooks.java.
constexpr int64_t kAlwaysFollowedBytes = 64 << 10;

}  // namespace

void ProbeSampler::Offer(JNIEnv* jni, Lane& lane, TrackedRow& row, Object object) {
  if (row.liveness == Liveness::kProbe) stacks_.Offer(jni, row, object.reference);
  if (!row.counts_only)
    profiler_.Offer(jni, lane.random, row, object.reference, static_cast<double>(object.bytes));
  if (row.counted_by_records) {
    follower_.Follow(jni, lane, row, object.reference, object.bytes, 1);
  } else if (row.liveness == Liveness::kProbe) {
    MaybeFollow(jni, lane, row, object);
  }
}

void ProbeSampler::MaybeFollow(JNIEnv* jni, Lane& lane, TrackedRow& row, Object object) {
  const int64_t now = CoarseNanos();
  const int level = object.bytes < kAlwaysFollowedBytes ? row.throttle.Level(kRowRate, now) : 0;
  const float weight = std::ldexp(1.0F, level);
  row.RaiseWeight(weight);
  if (level > 0 && lane.random.Fraction() * weight >= 1) return;
  Book(row, now);
  follower_.Follow(jni, lane, row, object.reference, object.bytes, weight);
}

void ProbeSampler::Take(JNIEnv* jni, Lane& lane, TrackedRow& row, Object object, int level) {
  const float weight = std::ldexp(1.0F, level);
  follower_.Follow(jni, lane, row, object.reference, object.bytes, weight);
  profiler_.Offer(jni, lane.random, row, object.reference,
                  weight * static_cast<double>(object.bytes));
  stacks_.Offer(jni, row, object.reference);
  const int next = Book(row, CoarseNanos());
  row.RaiseWeight(std::ldexp(1.0F, next));
  lane.cells[row.cell].CountDown(lane.random.Gap(next), next);
}

int ProbeSampler::Book(TrackedRow& row, int64_t now) {
  const int pressure = all_rows_.Take(kAllRowsRate, now);
  // The samples of a row whose objects pile up in a growing heap are the evidence.
  if (governor_.HeapMayGrow() && row.next_stack_at != 0) return row.throttle.Take(kRowRate, now);
  const bool sampled = row.throttle.Level(kRowRate, now) > 0;
  const int crowding =
      sampled ? sampled_rows_.Take(kSampledRowsRate, governor_.PacedNanos(now)) : 0;
  return row.throttle.Take(kRowRate, now, pressure, crowding);
}

}  // namespace weft::agent
