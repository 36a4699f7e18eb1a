#include "agent/session/recorder.h"

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <new>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/time/time.h"
#include "agent/jvm/jvm.h"
#include "agent/ledger/misplaced.h"
#include "agent/session/agent.h"
#include "agent/session/reference_handler.h"
#include "agent/session/spare_descriptors.h"
#include "base/atomic_file.h"
#include "capture/capture_file.h"
#include "capture/memdefender_csv.h"

namespace weft::agent {
namespace {

// A program may run out of memory over and over.
constexpr int64_t kNanosBetweenOutOfMemoryCaptures = 10'000'000'000;
// Another thread may be stuck in a collection that a halting JVM will never finish.
constexpr std::chrono::seconds kLongestWait(5);
// To collect more takes longer than a census, and most collectors stop the program for it.
constexpr int64_t kMostBytesToCollectForDump = 256 << 20;

void SaveForMemDefender(const Capture& capture, const std::string& app_name) {
  const absl::Status written =
      WriteFileAtomically(app_name + ".csv", MemDefenderCsv(capture, true));
  if (!written.ok()) Say(written.message());
  // That table has no place for these.
  for (const InjectionOutcome& outcome : capture.injections) {
    if (outcome.matched) continue;
    Say(absl::StrCat(outcome.origin, ": no site matches ", outcome.pattern,
                     outcome.nearest.empty() ? "" : "; the nearest are ",
                     absl::StrJoin(outcome.nearest, ", ")));
  }
}

void Complain(const absl::StatusOr<std::string>& path) {
  if (!path.ok() && path.status().message().empty()) {
    std::fputs("weft: no capture was written: native memory ran out\n", stderr);
  } else if (!path.ok())
    Say(absl::StrCat("no capture was written: ", path.status().message()));
}

std::vector<std::string> ClassPathOf(jvmtiEnv* jvmti) {
  std::vector<std::string> places;
  std::error_code ignored;
  for (const char* property : {"java.class.path", "jdk.module.path"}) {
    const std::string list = SystemProperty(jvmti, property);
    for (const std::string_view place : absl::StrSplit(list, ':', absl::SkipEmpty()))
      places.push_back(std::filesystem::absolute(place, ignored));
  }
  return places;
}

AgentCoverage CoverageOf(Agent& agent, const Capture& capture) {
  Guards* const guards = agent.guards.get();
  return {.classes_in_scope = std::ssize(agent.sites.InScope()),
          .attached = agent.attached,
          .unguarded_calls = guards != nullptr && guards->has_gaps(),
          .stale_proofs = agent.facts.stale_classes() > 0 && capture.guards.removed > 0,
          .lost_states = guards != nullptr && guards->lost_track(),
          .unjudged_drops = guards != nullptr && guards->judges_drops() && capture.guards.woven > 0,
          .unapplied_rules = guards != nullptr ? guards->audit().Unapplied() : std::nullopt};
}

}  // namespace

Recorder::Recorder(Agent& agent, std::string collector) : agent_(agent) {
  const Config& config = agent.config;
  const std::string command = SystemProperty(agent.jvmti, "sun.java.command");
  constant_.pid = getpid();
  constant_.main = command.substr(0, command.find(' '));
  constant_.jvm = absl::StrCat(SystemProperty(agent.jvmti, "java.vm.name"), " ",
                               SystemProperty(agent.jvmti, "java.vm.version"));
  constant_.collector = std::move(collector);
  constant_.track = config.track;
  constant_.include = config.include;
  constant_.exclude = config.exclude;
  constant_.class_path = ClassPathOf(agent.jvmti);
  if (config.memdefender) constant_.source_roots = config.memdefender->source_roots;
}

void Recorder::Join(std::shared_ptr<RunMember> member) {
  member_ = std::move(member);
  std::error_code ignored;
  signpost_.emplace(
      CaptureHome{member_->start_ms(), std::filesystem::absolute(agent_.config.out, ignored)});
  metrics_.emplace(agent_.config.out, member_->start_ms());
}

void Recorder::AfterClassLoad() {
  if (!member_->may_mark()) return;
  Capture so_far;
  agent_.sites.Fill(so_far);
  if (!so_far.skipped.empty() || !agent_.sites.InScope().empty()) member_->MarkPending();
}

Capture Recorder::TakeRows() {
  Capture capture = constant_;
  capture.uptime_ms = agent_.generations.UptimeMillis();
  agent_.ledger.Fill(capture, agent_.sampler.widest_interval());
  capture.profile = agent_.profiler.Result();
  return capture;
}

Capture Recorder::Complete(Capture capture, std::string_view reason) {
  capture.indirect = agent_.config.indirect;
  capture.reason = reason;
  capture.heap = agent_.censuses.Series();
  capture.resources = agent_.resources.Series();
  if (agent_.sampler.running() && agent_.sampler.misplaces_samples())
    AllowForMisplacedSamples(capture);
  agent_.resting.AllowFor(capture);
  agent_.sites.Fill(capture);
  if (agent_.guards) agent_.guards->Fill(capture);
  capture.coverage = CoverageOf(agent_, capture);
  capture.injections = agent_.injector.Outcomes(agent_.sites, agent_.rows);
  if (agent_.facts.stale_classes() > 0) {
    // The JVM rebuilds the bytes of a class that it has loaded.
    capture.notes.push_back(absl::StrCat(
        agent_.config.sites,
        agent_.attached ? " could not be matched with " : " is out of date for ",
        agent_.facts.stale_classes(), " of the classes that ran, which were analysed afresh."));
    if (capture.guards.removed > 0) {
      capture.notes.emplace_back(
          "Guards were left out on proofs that may no longer hold, so violations may be missing.");
    }
  }
  if (agent_.attached && FollowsObjects(capture.track) && capture.heap.snapshots.empty() &&
      reason == "periodic") {
    capture.notes.push_back(absl::StrCat("The heap has not been counted yet. weft dump ",
                                         capture.pid, " shows what holds it."));
  }
  std::ranges::move(agent_.class_loads.UnmetResourceClasses(), std::back_inserter(capture.notes));
  if (agent_.sampler.has_missed_samples()) {
    capture.notes.emplace_back(
        "A failing assertion borrowed the heap sampler, so indirect rows lack the last runs of its "
        "scenario.");
  }
  if (agent_.generations.lacks_beans()) {
    capture.notes.emplace_back(
        "Without the module java.management, this collector's generations are only approximate.");
  }
  return capture;
}

// A census needs no collection, and after an attach the rows cover little of a large heap.
bool Recorder::IsCollectionTooDear(JNIEnv* jni) const {
  return agent_.attached && agent_.censuses.LevelBytes(jni) > kMostBytesToCollectForDump;
}

bool Recorder::Collect(JNIEnv* jni, std::string_view reason, bool for_rows) {
  agent_.indirect.SettleAll(agent_.threads);
  const bool collects = (for_rows && FollowsObjects(agent_.config.track)) ||
                        (agent_.guards && agent_.guards->judges_drops());
  if (collects && reason == kAtExit) SuspendReferenceHandler(agent_.jvmti, jni);
  // The program goes on meanwhile, and its newest garbage would count as live.
  agent_.ledger.Freeze();
  const bool collected = collects && agent_.generations.ForceCollection(agent_.jvmti, jni);
  if (agent_.guards && reason != kOutOfMemory) agent_.guards->Sweep(jni, reason == kAtExit);
  agent_.generations.Poll(jni);
  return collected;
}

Capture Recorder::CollectAndTake(JNIEnv* jni, std::string_view reason) {
  const Mute mute(agent_.threads.Current());
  const bool collected = Collect(jni, reason, reason != "dump" || !IsCollectionTooDear(jni));
  Capture rows = TakeRows();
  if (reason != kAtExit) agent_.censuses.TakeNow(jni, reason);
  if (reason == kAtExit && collected) agent_.resources.AfterLastCollection(rows.uptime_ms);
  Capture capture = Complete(std::move(rows), reason);
  capture.collected = collected && FollowsObjects(agent_.config.track);
  if (collected && capture.coverage) capture.coverage->unjudged_drops = false;
  return capture;
}

absl::StatusOr<Capture> Recorder::CollectAndCount(JNIEnv* jni) {
  const Mute mute(agent_.threads.Current());
  const std::lock_guard lock(saving_);
  if (saved_last_) return absl::FailedPreconditionError("Weft has stopped watching this JVM");
  Collect(jni, "dump", true);
  return Take("dump");
}

absl::StatusOr<std::string> Recorder::Save(const std::function<Capture()>& take, bool last) try {
  unjudged_.reset();
  if (last) {
    metrics_->Remove();
    signpost_.reset();
  }
  member_->Arrive();
  const bool was_pending = !member_->may_mark();
  Capture capture = take();
  member_->Fill(capture);
  saved_last_ = last;
  const std::optional<MemDefenderConfig>& memdefender = agent_.config.memdefender;
  if (memdefender && last) SaveForMemDefender(capture, memdefender->app_name);
  absl::StatusOr<std::string> path;
  WithSpareDescriptors([&] { path = WriteCapture(capture, agent_.config.out); });
  if (path.ok() && (was_pending || last)) member_->Settle();
  if (!path.ok() && last) {
    member_->Fail(absl::StrCat("could not write its capture: ", path.status().message()));
  }
  if (path.ok() && !last) unjudged_ = std::move(capture);
  return path;
} catch (const std::bad_alloc&) {
  // The program may yet survive this. A status without a message takes no memory.
  return absl::ResourceExhaustedError("");
}

void Recorder::SaveMetrics() {
  if (unjudged_) metrics_->Replace(*unjudged_);
  unjudged_.reset();
}

void Recorder::SaveFirst() {
  const std::lock_guard lock(saving_);
  if (agent_.config.interval == absl::ZeroDuration() || saved_last_) return;
  // The next capture meets the same trouble as this one, and tells of it.
  Save([&] { return Take("periodic"); }, false).IgnoreError();
  SaveMetrics();
}

void Recorder::SaveIfDue(bool has_news) {
  if (const std::unique_lock lock(saving_, std::try_to_lock); lock) {
    member_->Arrive();
    SaveMetrics();  // For a capture that one of the program's threads took.
  }
  has_news_ |= has_news;
  const int64_t interval = absl::ToInt64Milliseconds(agent_.config.interval);
  const int64_t started = agent_.generations.UptimeMillis();
  int64_t wait = interval;
  if (has_news_) {
    const int64_t soon = agent_.governor.SavingGapMillis(saving_cost_ms_, started);
    wait = agent_.censuses.IsHeapFilling() ? 0 : std::min(interval, soon);
  }
  if (interval == 0 || started - saved_ms_ < wait) return;
  const std::unique_lock lock(saving_, std::try_to_lock);
  if (!lock || saved_last_) return;
  // Someone is about to read the capture that they asked for, and this one would say less.
  if (agent_.censuses.taken() == censuses_at_request_ && started - requested_ms_ < interval) return;
  const absl::StatusOr<std::string> path = Save([&] { return Take("periodic"); }, false);
  SaveMetrics();
  has_news_ = false;
  saved_ms_ = started;
  saving_cost_ms_ = agent_.generations.UptimeMillis() - started;
  // A full disk is worth one line, not one a minute.
  if (!std::exchange(periodic_failed_, !path.ok())) Complain(path);
}

// Collectors have stopped by now, so `Runtime.halt` leaves a capture without a last collection.
void Recorder::SaveAtVmDeath() {
  const std::unique_lock lock(saving_, kLongestWait);
  if (!lock || saved_last_) return;
  agent_.indirect.SettleAll(agent_.threads);
  Complain(Save([&] { return Take("halt"); }, true));
}

void Recorder::BeforeHooks(JNIEnv* jni, bool signalled) {
  const Mute mute(agent_.threads.Current());
  agent_.censuses.TakeLast(jni);
  if (!signalled) return;
  const std::unique_lock lock(saving_, kLongestWait);
  // The capture at exit meets the same trouble as this one, and tells of it.
  if (lock && !saved_last_) Save([&] { return Take("signal"); }, false).IgnoreError();
}

void Recorder::SaveAtExit(JNIEnv* jni) {
  const std::lock_guard lock(saving_);
  if (!saved_last_) Complain(Save([&] { return CollectAndTake(jni, kAtExit); }, true));
}

void Recorder::SaveOutOfMemory(JNIEnv* jni, bool of_java_heap) {
  const int64_t now = NowNanos();
  int64_t last = out_of_memory_at_;
  if (agent_.threads.Current().muted ||
      (last != 0 && now - last < kNanosBetweenOutOfMemoryCaptures) ||
      !out_of_memory_at_.compare_exchange_strong(last, now)) {
    return;
  }
  // This thread may hold a guard's monitor, for which another capture is waiting.
  const std::unique_lock lock(saving_, kLongestWait);
  if (!lock || saved_last_) return;
  Complain(
      Save([&] { return of_java_heap ? CollectAndTake(jni, kOutOfMemory) : Take(kOutOfMemory); },
           false));
}

absl::StatusOr<std::string> Recorder::SaveOnRequest(JNIEnv* jni, bool last) {
  const std::lock_guard lock(saving_);
  if (saved_last_) return absl::FailedPreconditionError("the JVM is shutting down");
  absl::StatusOr<std::string> path =
      Save([&] { return CollectAndTake(jni, last ? "detach" : "dump"); }, last);
  SaveMetrics();
  requested_ms_ = agent_.generations.UptimeMillis();
  censuses_at_request_ = path.ok() ? agent_.censuses.taken() : -1;
  return path;
}

}  // namespace weft::agent
