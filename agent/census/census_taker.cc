#include "agent/census/census_taker.h"

#include <algorithm>
#include <chrono>
#include <new>
#include <utility>

#include "agent/jvm/jvm.h"

namespace weft::agent {
namespace {

using Turn = Schedule::Turn;

constexpr std::string_view kScheduled = "scheduled";
constexpr size_t kMostSnapshots = 28;
constexpr size_t kSnapshotsWithFeeds = 3;
constexpr size_t kMostClassesKept = 2000;
constexpr std::chrono::seconds kLongestCensus(120);

}  // namespace

CensusTaker::CensusTaker(JNIEnv* jni, const Parts& parts)
    : parts_(parts),
      wanted_(FollowsObjects(parts.config.track)),
      classes_(parts.host.jvmti, jni),
      routes_(parts.host.jvmti, parts.host.hotspot, parts.host.arrays.alignment),
      schedule_(parts.host.heap.MostBytes(jni)),
      focus_(parts.tracking.rows, parts.tracking.stacks),
      series_{.most_bytes = parts.host.heap.MostBytes(jni), .accepted = parts.config.accepted} {}

Progress CensusTaker::Now(bool with_bytes) {
  return {parts_.tracking.generations.UptimeMillis(), parts_.tracking.ledger.work_ms(),
          with_bytes ? parts_.tracking.ledger.AllocatedBytes() : 0};
}

bool CensusTaker::Poll(JNIEnv* jni) {
  const std::unique_lock lock(counting_, std::try_to_lock);
  if (!wanted_ || !lock || stopped_) return false;
  const int64_t collections = parts_.tracking.generations.completed();
  if (std::exchange(collections_seen_, collections) != collections) {
    const int64_t level = parts_.host.heap.UsedBytes(jni);
    schedule_.NoteLevel(level);
    level_ = level;
    filling_ = level > series_.most_bytes / 2;
  }
  ResourceWatch& resources = parts_.resources;
  resources.Poll(jni, Now(false).uptime_ms);
  if (!parts_.scheduled) return false;
  parts_.deep_stacks.ReturnMemory();
  parts_.tracking.governor.NoteResources(resources.IsRising());
  if (schedule_.waits_for_rise()) parts_.tracking.governor.NoteHeap(false);
  Turn turn = schedule_.Next(Now(false), parts_.tracking.governor.SeesGrowth());
  const bool overdue = resources.IsOverdue(Now(false));
  if (overdue && schedule_.waits_for_rise() && resources.WantsCensus()) turn = Turn::kInFull;
  if (turn != Turn::kNone) put_off_ = parts_.deep_stacks.PutOffCensus(jni);
  if (put_off_) turn = Turn::kNone;
  if (turn != Turn::kNone) Take(jni, kScheduled, turn);
  if (overdue && resources.IsOverdue(Now(false))) ReadResourcesAlone(jni, kScheduled);
  const bool has_news = turn != Turn::kNone || overdue;
  const std::lock_guard series_lock(series_mutex_);
  series_.waits_for_rise = schedule_.waits_for_rise();
  const std::vector<HeapLevel>& levels = schedule_.levels();
  if (levels.empty() ||
      (!series_.levels.empty() && series_.levels.back().work_ms == levels.back().work_ms)) {
    return has_news;
  }
  series_.levels = levels;
  return has_news || series_.waits_for_rise;
}

int64_t CensusTaker::LevelBytes(JNIEnv* jni) const {
  return level_ > 0 ? level_.load() : parts_.host.heap.UsedBytes(jni);
}

void CensusTaker::TakeLast(JNIEnv* jni) {
  const std::unique_lock lock(counting_, std::chrono::milliseconds(Schedule::kLongestAtExitMillis));
  if (stopped_.exchange(true) || !wanted_ || !lock) return;
  TakeUnlessDeep(jni, kAtExit, schedule_.AtExit());
}

void CensusTaker::TakeNow(JNIEnv* jni, std::string_view reason) {
  const std::unique_lock lock(counting_, kLongestCensus);
  if (wanted_ && lock && !stopped_) TakeUnlessDeep(jni, reason, Turn::kInFull);
}

void CensusTaker::TakeUnlessDeep(JNIEnv* jni, std::string_view reason, Turn turn) {
  const int64_t taken = taken_;
  if (turn != Turn::kNone) put_off_ = parts_.deep_stacks.ForbidCensus(jni);
  if (turn != Turn::kNone && !put_off_) Take(jni, reason, turn);
  if (taken_ == taken) ReadResourcesAlone(jni, reason);
}

void CensusTaker::ReadResourcesAlone(JNIEnv* jni, std::string_view reason) try {
  parts_.resources.Finish(jni, parts_.resources.Begin(jni), reason, Now(true));
} catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): the next may find memory.
}

void CensusTaker::Stop(JNIEnv* jni) {
  const std::lock_guard lock(counting_);
  stopped_ = true;
  parts_.tracking.stacks.Clear(jni);
  parts_.resources.Stop(jni);
}

RouteChoice::Outcome CensusTaker::Count(JNIEnv* jni, std::span<const jweak> samples,
                                        std::span<const jweak> of_resources, Turn turn,
                                        Snapshot& snapshot, bool whole) {
  const LocalFrame frame(jni, 1 << 16);
  ClassList list(jni);
  classes_.Fill(jni, list);
  const std::vector<LoadedClass>& classes = list.classes;
  snapshot.classes_loaded = std::ssize(classes);
  const int64_t used = parts_.host.heap.UsedBytes(jni);
  const auto before_pause = [&] { snapshot.at = Now(true); };
  std::vector<jweak> handles(samples.begin(), samples.end());
  handles.insert(handles.end(), of_resources.begin(), of_resources.end());
  return routes_.Count(jni,
                       {classes, classes_.class_class(), handles, of_resources.size(),
                        parts_.code.Bounds(), before_pause, std::nullopt, whole},
                       turn == Turn::kIfBrief, used, schedule_.level().value_or(used));
}

void CensusTaker::Take(JNIEnv* jni, std::string_view reason, Turn turn) {
  const int64_t started = NowNanos();
  RouteChoice::Outcome outcome;
  Attempt& attempt = outcome.attempt;
  std::optional<int64_t> live_bytes;
  try {
    const Samples samples(jni, parts_.tracking.ledger, parts_.tracking.stacks);
    Snapshot snapshot{std::string(reason)};
    const ResourceWatch::Look look = parts_.resources.Begin(jni);
    const RestingRows::Look made = parts_.tracking.resting.Begin();
    outcome = Count(jni, samples.handles(), look.handles, turn, snapshot);
    if (attempt.ending == Attempt::kCounted) {
      snapshot.pause_us = attempt.pause_nanos / 1000;
      snapshot.census = std::move(attempt.result.census);
      live_bytes = snapshot.census.nodes.front().bytes;
      parts_.code.Bounds().AddThoseOfLocals(snapshot.census);
      // Long censuses are few, and are taken only because the heap rises.
      parts_.tracking.governor.NoteHeap(growth_.MayGrow(snapshot.census) || turn == Turn::kInFull);
      samples.AddFeeds(attempt.result.samples, snapshot);
      focus_.Update(samples.BytesByAccount(attempt.result.samples), snapshot.at.uptime_ms);
      parts_.resources.Finish(jni, look, reason, snapshot.at, &snapshot.census,
                              std::span(attempt.result.samples).last(look.handles.size()));
      parts_.tracking.resting.Finish(jni, made, attempt.result.classes, reason == kScheduled);
      Keep(std::move(snapshot), std::move(attempt.result.classes));
    }
  } catch (const std::bad_alloc&) {
    attempt.ending = Attempt::kFailed;
  }
  const int64_t pause_ms = attempt.ending == Attempt::kTooLong ? Schedule::kBriefPauseMillis
                                                               : attempt.pause_nanos / 1'000'000;
  schedule_.NoteCensus(Now(false), pause_ms, (NowNanos() - started) / 1'000'000 + 1, live_bytes);
  const std::lock_guard lock(series_mutex_);
  series_.waits_for_rise = schedule_.waits_for_rise();
  series_.census_failed = attempt.ending == Attempt::kFailed;
  series_.total_pause_us += outcome.pause_nanos / 1000;
  series_.longest_pause_us = std::max(series_.longest_pause_us, outcome.longest_pause_nanos / 1000);
  if (live_bytes) series_.route = outcome.route;
}

absl::StatusOr<CensusTaker::Inspection> CensusTaker::Inspect(JNIEnv* jni,
                                                             std::span<const jweak> objects,
                                                             uint64_t after, SourceList& sources) {
  const std::lock_guard lock(counting_);
  if (stopped_) return absl::UnavailableError("Weft has stopped watching this JVM");
  Inspection inspection;
  Snapshot& snapshot = inspection.snapshot;
  const ResourceWatch::Look look = parts_.resources.Begin(jni, after);
  Attempt attempt = Count(jni, objects, look.handles, Turn::kInFull, snapshot, true).attempt;
  if (attempt.ending != Attempt::kCounted)
    return absl::UnavailableError("the JVM refused a census, or had no native memory for one");
  snapshot.census = std::move(attempt.result.census);
  parts_.code.Bounds().AddThoseOfLocals(snapshot.census);
  inspection.places = std::move(attempt.result.samples);
  inspection.reading = parts_.resources.Read(
      jni, look, &snapshot.census, std::span(inspection.places).subspan(objects.size()), sources);
  inspection.places.resize(objects.size());
  inspection.limits = parts_.resources.Limits(jni, look);
  return inspection;
}

void CensusTaker::Keep(Snapshot snapshot, std::vector<ClassCount> classes) {
  const std::lock_guard lock(series_mutex_);
  classes.resize(std::min(classes.size(), kMostClassesKept));
  series_.classes = std::move(classes);
  series_.censuses_taken = ++taken_;
  std::vector<Snapshot>& snapshots = series_.snapshots;
  snapshots.push_back(std::move(snapshot));
  // The error may unwind the very frames that held the leak, so its census is never lost.
  const auto fatal =
      std::ranges::find(snapshots.rbegin(), snapshots.rend(), kOutOfMemory, &Snapshot::reason);
  const Snapshot* const kept_whole = fatal == snapshots.rend() ? nullptr : &*fatal;
  std::vector<int64_t> times;
  for (Snapshot& each : snapshots) {
    times.push_back(each.at.work_ms);
    if (&each == kept_whole || times.size() + kSnapshotsWithFeeds > snapshots.size()) continue;
    each = {each.reason, each.at, each.pause_us, each.classes_loaded, std::move(each.census)};
  }
  if (snapshots.size() <= kMostSnapshots) return;
  size_t spare = LeastMissed(times);
  if (&snapshots[spare] == kept_whole) ++spare;
  snapshots.erase(snapshots.begin() + static_cast<ptrdiff_t>(spare));
}

HeapSeries CensusTaker::Series() {
  if (!wanted_) return {};
  std::unique_lock lock(series_mutex_);
  HeapSeries series = series_;
  lock.unlock();
  series.now = Now(true);
  series.put_off = put_off_;
  series.settled_collections = parts_.tracking.ledger.settled_collections();
  parts_.code.Fill(series);
  return series;
}

}  // namespace weft::agent
