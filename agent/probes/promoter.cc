#include "agent/probes/promoter.h"

#include <algorithm>

#include "agent/jvm/jvm.h"
#include "agent/samples/indirect.h"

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

}  // namespace

void Promoter::AfterObject(TrackedRow& row, int64_t ordinal) {
  if (ordinal == kTrialFrom) StartTrial(row, ordinal);
  const int64_t busy =
      FollowsObjects(weaving_.config.track) ? kBusyWhenFollowing : kBusyWhenCounting;
  if (ordinal == busy) {
    Promote(row, ordinal, true);
  } else if (ordinal % kBusyUnderPressure == 0 && ordinal < busy && row.top_weight > 1) {
    Promote(row, ordinal, false);
  }
}

void Promoter::AfterSample(TrackedRow& row, int64_t count) {
  if (row.trial_started == 0) {
    if (count >= kTrialFrom) StartTrial(row, count);
  } else if (count >= kBusyWhenFollowing && count > row.count_before_trial) {
    Promote(row, count, true);
  }
}

void Promoter::StartTrial(TrackedRow& row, int64_t count) const {
  row.count_before_trial = count;
  row.bytes_before_trial = sampler_.estimated_bytes();
  row.trial_started = CoarseNanos();
}

Escape Promoter::EscapeOf(const TrackedRow& row) const {
  const bool from_metadata = row.site.owner->facts_from_metadata;
  const Escape escape = from_metadata ? row.site.site->escape : weaving_.late_escapes.Of(row.site);
  if (escape != Escape::kNone) return escape;
  if (!row.injections.empty()) return Escape::kStored;
  return from_metadata && weaving_.facts.stale_classes() > 0 ? Escape::kUnknown : escape;
}

bool Promoter::IsHot(const TrackedRow& row, int64_t count) const {
  const auto all_bytes = static_cast<double>(sampler_.estimated_bytes() - row.bytes_before_trial);
  const int64_t objects = count - row.count_before_trial;
  const bool fast = CoarseNanos() - row.trial_started < kHotTrialNanos / kTrialFrom * objects;
  const double mean_bytes = static_cast<double>(row.bytes) / static_cast<double>(row.count);
  return fast && mean_bytes * static_cast<double>(objects) > kHotShare * all_bytes;
}

// Passing an object to any call, however rarely, stops the JIT from removing it and costs
// registers. So a probe only counts wherever liveness can be known in another way.
void Promoter::ChooseLiveness(TrackedRow& row, int64_t count) const {
  const WovenSite& site = *row.site.site;
  const Escape escape = EscapeOf(row);
  // What is stored is seldom removed, and is what leaks: it keeps the probe's denser sample.
  if (escape == Escape::kNone) {
    row.liveness = Liveness::kFrameLocal;
  } else if (escape == Escape::kStored || site.probe == Probe::kConstructorReference ||
             site.probe == Probe::kMultiArray || !IsHot(row, count)) {
    row.liveness = Liveness::kProbe;
  } else if (sampler_.running() && !sampler_.misplaces_samples()) {
    row.liveness = Liveness::kHeapSample;
  } else {
    row.may_rest = site.kind == SiteKind::kNew;
  }
}

// Compiled probes go on only counting. What they counted so far did die with its frame; for the
// rest there is the heap sampler, or else an error bound that allows for anything.
void Promoter::DistrustMetadata(Rows& rows) {
  const std::lock_guard lock(promoting_);
  for (TrackedRow* row : rows.All()) {
    if (row->liveness != Liveness::kFrameLocal || !row->site.owner->facts_from_metadata) continue;
    row->liveness = Liveness::kHeapSample;
    if (!sampler_.running() || sampler_.misplaces_samples()) row->RaiseWeight(kNeverSampled);
  }
}

void Promoter::Promote(TrackedRow& row, int64_t count, bool settle) {
  const std::lock_guard lock(promoting_);
  if (row.settled) return;
  row.settled = settle;
  // A row that is leaked from gets no cell, so that injection sees each of its objects. It is
  // sampled as sparsely as any other, or a drill would flatter the detector.
  const bool injected = !row.injections.empty();
  if (!injected && row.cell == Tally::kNoCell && !ledger_.AssignCell(row)) return;
  if (settle &&
      (weaving_.config.indirect == Indirect::kOff || IndirectTracker::TypeTells(*row.site.site))) {
    if (row.liveness == Liveness::kProbe) ChooseLiveness(row, count);
    row.counts_only = row.liveness != Liveness::kProbe;
  }
  if (injected) return;
  const auto offset = static_cast<int32_t>(row.cell * sizeof(Cell));
  row.cell_word = offset << TrackedRow::kOffsetShift | TrackedRow::kNotZero |
                  (row.counts_only ? TrackedRow::kCountOnly : 0) |
                  (row.may_rest ? TrackedRow::kMayRest : std::max(row.element_shift, 0));
  if (row.may_rest) resting_.Add(row);
}

}  // namespace weft::agent
