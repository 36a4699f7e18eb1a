#include "agent/tracking/tracker.h"

#include <cmath>

#include "agent/jvm/jvm.h"

namespace weft::agent {
namespace {

// A row gets its cell after this many objects: few enough to come before the JIT compiles its site.
constexpr int64_t kBusyWhenCounting = 64;
constexpr int64_t kBusyWhenFollowing = kRowRate.free_samples;
// Under pressure a row is sampled from much earlier on, and then gets its cell after this many.
constexpr int64_t kBusyUnderPressure = 32;
// The second half of a followed row's first objects is a trial. A row that makes them this fast,
// and with this share of all bytes, is hot: the heap sampler will see enough of it.
constexpr int64_t kTrialFrom = kBusyWhenFollowing / 2;
constexpr int64_t kHotTrialNanos = 200'000'000;
constexpr double kHotShare = 0.005;
// The weight of a row whose objects nothing follows any more.
constexpr float kNeverSampled = 0x1p40F;

// As in WeftHooks.java.
constexpr int64_t kAlwaysFollowedBytes = 64 << 10;

}  // namespace

inline int64_t Tracker::SizeOf(TrackedRow& row, jobject object, jint length) const {
  if (row.element_shift >= 0) return parts_.layout.Bytes(length, row.element_shift);
  jlong bytes = row.instance_bytes.load(std::memory_order_relaxed);
  if (bytes == 0 || row.site.owner->defined_again->load(std::memory_order_relaxed)) {
    parts_.jvmti->GetObjectSize(object, &bytes);
    row.NoteSize(bytes);
  }
  return bytes;
}

jint Tracker::Record(JNIEnv* jni, jobject object, jint length, uint32_t id) {
  ThreadState& thread = parts_.threads.Current();
  TrackedRow* row = parts_.rows.Find(id);
  if (row == nullptr) [[unlikely]] {
    if (parts_.sites.At(id).owner->library) {
      // Otherwise the class has probes only for the moment, for an assertion.
      const bool wanted = parts_.config.indirect == Indirect::kExact && !parts_.sampler.running();
      if (wanted && !thread.muted) RecordInLibrary(jni, thread, object);
      return 0;
    }
    row = &parts_.rows.ForSite(id);
  }
  const int64_t bytes = SizeOf(*row, object, length);
  if (thread.has_undecided) parts_.indirect.Claim(jni, thread, *row->site.site, object);
  if (!row->injections.empty()) parts_.injector.Offer(jni, thread, *row, object, bytes);
  if (row->liveness == Liveness::kProbe) parts_.stacks.Offer(jni, *row, object);
  if (!row->counts_only)
    parts_.profiler.Offer(jni, thread.lane->random, *row, object, static_cast<double>(bytes));
  if (row->counted_by_records) {
    parts_.follower.Follow(jni, *thread.lane, *row, object, bytes, 1);
    return 0;
  }

  row->bytes += bytes;
  const int64_t ordinal = ++row->count;
  if (row->liveness == Liveness::kProbe) MaybeFollow(jni, *thread.lane, *row, object, bytes);
  if (ordinal == kTrialFrom) StartTrial(*row, ordinal);
  const int64_t busy = FollowsObjects(parts_.config.track) ? kBusyWhenFollowing : kBusyWhenCounting;
  if (ordinal == busy) {
    Promote(*row, ordinal, true);
  } else if (ordinal % kBusyUnderPressure == 0 && ordinal < busy && row->top_weight > 1) {
    Promote(*row, ordinal, false);
  }
  return row->cell_word;
}

void Tracker::StartTrial(TrackedRow& row, int64_t count) const {
  row.count_before_trial = count;
  row.bytes_before_trial = parts_.sampler.estimated_bytes();
  row.trial_started = CoarseNanos();
}

int Tracker::TakeSample(TrackedRow& row, int64_t now) {
  const int pressure = all_rows_.Take(kAllRowsRate, now);
  // The samples of a row whose objects pile up in a growing heap are the evidence.
  if (parts_.governor.HeapMayGrow() && row.next_stack_at != 0)
    return row.throttle.Take(kRowRate, now);
  const bool sampled = row.throttle.Level(kRowRate, now) > 0;
  const int crowding =
      sampled ? sampled_rows_.Take(kSampledRowsRate, parts_.governor.PacedNanos(now)) : 0;
  return row.throttle.Take(kRowRate, now, pressure, crowding);
}

void Tracker::RecordInLibrary(JNIEnv* jni, ThreadState& thread, jobject object) {
  jlong bytes = 0;
  parts_.jvmti->GetObjectSize(object, &bytes);
  parts_.indirect.OnAllocation(jni, thread, {object, jni->GetObjectClass(object), bytes}, true);
}

void Tracker::MaybeFollow(JNIEnv* jni, Lane& lane, TrackedRow& row, jobject object, int64_t bytes) {
  const int64_t now = CoarseNanos();
  const int level = bytes < kAlwaysFollowedBytes ? row.throttle.Level(kRowRate, now) : 0;
  const float weight = std::ldexp(1.0F, level);
  row.RaiseWeight(weight);
  if (level > 0 && lane.random.Fraction() * weight >= 1) return;
  TakeSample(row, now);
  parts_.follower.Follow(jni, lane, row, object, bytes, weight);
}

jint Tracker::RecordSample(JNIEnv* jni, jobject object, jint length, uint32_t id, int level) {
  ThreadState& thread = parts_.threads.Current();
  TrackedRow* const found = parts_.rows.Find(id);
  // The probe may have started under an earlier agent.
  if (found == nullptr || found->cell == Tally::kNoCell) return 0;
  TrackedRow& row = *found;
  Cell& cell = thread.lane->cells[row.cell];
  if (thread.has_undecided) parts_.indirect.Claim(jni, thread, *row.site.site, object);
  if (row.liveness != Liveness::kProbe) {
    cell.CountDown(INT32_MAX, 0);
    return row.cell_word;
  }
  const float weight = std::ldexp(1.0F, level);
  const int64_t bytes = SizeOf(row, object, length);
  parts_.follower.Follow(jni, *thread.lane, row, object, bytes, weight);
  parts_.profiler.Offer(jni, thread.lane->random, row, object, weight * static_cast<double>(bytes));
  parts_.stacks.Offer(jni, row, object);
  const int next = TakeSample(row, CoarseNanos());
  row.RaiseWeight(std::ldexp(1.0F, next));
  cell.CountDown(thread.lane->random.Gap(next), next);
  if (row.settled) return 0;
  const int64_t count = row.count + cell.count;
  if (row.trial_started == 0) {
    if (count >= kTrialFrom) StartTrial(row, count);
  } else if (count >= kBusyWhenFollowing && count > row.count_before_trial) {
    Promote(row, count, true);
  }
  return row.counts_only || row.may_rest ? row.cell_word.load() : 0;
}

Escape Tracker::EscapeOf(const TrackedRow& row) const {
  const bool from_metadata = row.site.owner->facts_from_metadata;
  const Escape escape = from_metadata ? row.site.site->escape : parts_.late_escapes.Of(row.site);
  if (escape != Escape::kNone) return escape;
  if (!row.injections.empty()) return Escape::kStored;
  return from_metadata && parts_.facts.stale_classes() > 0 ? Escape::kUnknown : escape;
}

bool Tracker::IsHot(const TrackedRow& row, int64_t count) const {
  const auto all_bytes =
      static_cast<double>(parts_.sampler.estimated_bytes() - row.bytes_before_trial);
  const int64_t objects = count - row.count_before_trial;
  const bool fast = CoarseNanos() - row.trial_started < kHotTrialNanos / kTrialFrom * objects;
  const double mean_bytes = static_cast<double>(row.bytes) / static_cast<double>(row.count);
  return fast && mean_bytes * static_cast<double>(objects) > kHotShare * all_bytes;
}

// Passing an object to any call, however rarely, stops the JIT from removing it and costs
// registers. So a probe only counts wherever liveness can be known in another way.
void Tracker::ChooseLiveness(TrackedRow& row, int64_t count) const {
  const WovenSite& site = *row.site.site;
  const Escape escape = EscapeOf(row);
  // What is stored is seldom removed, and is what leaks: it keeps the probe's denser sample.
  if (escape == Escape::kNone) {
    row.liveness = Liveness::kFrameLocal;
  } else if (escape == Escape::kStored || site.probe == Probe::kConstructorReference ||
             site.probe == Probe::kMultiArray || !IsHot(row, count)) {
    row.liveness = Liveness::kProbe;
  } else if (parts_.sampler.running() && !parts_.sampler.misplaces_samples()) {
    row.liveness = Liveness::kHeapSample;
  } else {
    row.may_rest = site.kind == SiteKind::kNew;
  }
}

// Compiled probes go on only counting. What they counted so far did die with its frame; for the
// rest there is the heap sampler, or else an error bound that allows for anything.
void Tracker::DistrustMetadata() {
  const std::lock_guard lock(promoting_);
  for (TrackedRow* row : parts_.rows.All()) {
    if (row->liveness != Liveness::kFrameLocal || !row->site.owner->facts_from_metadata) continue;
    row->liveness = Liveness::kHeapSample;
    if (!parts_.sampler.running() || parts_.sampler.misplaces_samples())
      row->RaiseWeight(kNeverSampled);
  }
}

void Tracker::Promote(TrackedRow& row, int64_t count, bool settle) {
  const std::lock_guard lock(promoting_);
  if (row.settled) return;
  row.settled = settle;
  // A row that is leaked from gets no cell, so that injection sees each of its objects. It is
  // sampled as sparsely as any other, or a drill would flatter the detector.
  const bool injected = !row.injections.empty();
  if (!injected && row.cell == Tally::kNoCell && !parts_.ledger.AssignCell(row)) return;
  if (settle &&
      (parts_.config.indirect == Indirect::kOff || IndirectTracker::TypeTells(*row.site.site))) {
    if (row.liveness == Liveness::kProbe) ChooseLiveness(row, count);
    row.counts_only = row.liveness != Liveness::kProbe;
  }
  if (injected) return;
  const auto offset = static_cast<int32_t>(row.cell * sizeof(Cell));
  row.cell_word = offset << TrackedRow::kOffsetShift | TrackedRow::kNotZero |
                  (row.counts_only ? TrackedRow::kCountOnly : 0) |
                  (row.may_rest ? TrackedRow::kMayRest : std::max(row.element_shift, 0));
  if (row.may_rest) parts_.resting.Add(row);
}

}  // namespace weft::agent
