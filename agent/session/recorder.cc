#include "agent/session/recorder.h"

#include <unistd.h>

#include <cstdio>
#include <new>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/time/clock.h"
#include "agent/jvm/jvm.h"
#include "agent/leaks/leak_search.h"
#include "agent/session/agent.h"
#include "agent/session/reference_handler.h"
#include "base/atomic_file.h"
#include "capture/capture_file.h"
#include "capture/memdefender_csv.h"
#include "report/growth/growth.h"

namespace weft::agent {
namespace {

constexpr std::string_view kOutOfMemory = "out-of-memory";
constexpr std::string_view kSignal = "signal";
// A program may run out of memory over and over.
constexpr int64_t kNanosBetweenOutOfMemoryCaptures = 10'000'000'000;
// Another thread may be stuck in a collection that a halting JVM will never finish.
constexpr std::chrono::seconds kLongestWait(5);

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

// Whether most of the suspect's bytes have since been freed.
bool HasShrunk(const Suspect& suspect, const Capture& capture) {
  int64_t bytes = 0;
  for (const Row& row : capture.rows) {
    if (row.type == suspect.type &&
        suspect.place == SitePlace{row.class_name, row.method, row.line})
      bytes += row.live_bytes;
  }
  return bytes < suspect.live_bytes / 2;
}

// An OutOfMemoryError may unwind the very frames that held a leak, and shutdown hooks may free or
// stop it.
bool HasLetGo(const Capture& earlier, const Capture& capture) {
  const std::vector<Suspect>& suspects = earlier.leak_search.suspects;
  if (suspects.empty()) return false;
  const bool cleared = capture.leak_search.suspects.empty();
  if (earlier.reason == kSignal) return cleared || HasShrunk(suspects.front(), capture);
  return earlier.reason == kOutOfMemory && cleared && HasShrunk(suspects.front(), capture);
}

void Complain(const absl::StatusOr<std::string>& path) {
  if (!path.ok() && path.status().message().empty()) {
    std::fputs("weft: no capture was written: native memory ran out\n", stderr);
  } else if (!path.ok())
    Say(absl::StrCat("no capture was written: ", path.status().message()));
}

}  // namespace

Recorder::Recorder(Agent& agent, std::string collector) : agent_(agent) {
  const Config& config = agent.config;
  const std::string command = SystemProperty(agent.jvmti, "sun.java.command");
  constant_.pid = getpid();
  constant_.start_time_ms = absl::ToUnixMillis(absl::Now());
  constant_.main = command.substr(0, command.find(' '));
  constant_.jvm = absl::StrCat(SystemProperty(agent.jvmti, "java.vm.name"), " ",
                               SystemProperty(agent.jvmti, "java.vm.version"));
  constant_.collector = std::move(collector);
  constant_.track = config.track;
  constant_.include = config.include;
  constant_.exclude = config.exclude;
  if (config.memdefender) constant_.source_roots = config.memdefender->source_roots;
}

Capture Recorder::Take(std::string_view reason) {
  Capture capture = constant_;
  capture.uptime_ms = agent_.generations.UptimeMillis();
  capture.indirect = agent_.config.indirect;
  capture.reason = reason;
  capture.leak_search.not_judged =
      FollowsObjects(capture.track)
          ? "only a full collection tells garbage from a leak; an orderly exit or weft dump runs "
            "one"
          : absl::StrCat("track ", Name(capture.track), " follows no objects");
  agent_.indirect.SettleAll(agent_.threads);
  agent_.ledger.Fill(capture, agent_.sampler.widest_interval());
  agent_.sites.Fill(capture);
  if (agent_.guards) agent_.guards->Fill(capture);
  capture.injections = agent_.injector.Outcomes(agent_.sites, agent_.rows);
  if (agent_.facts.stale_classes() > 0) {
    capture.notes.push_back(absl::StrCat(agent_.config.sites, " is out of date for ",
                                         agent_.facts.stale_classes(),
                                         " of the classes that ran, which were analysed afresh."));
    if (capture.guards.removed > 0) {
      capture.notes.emplace_back(
          "Guards were left out on proofs that may no longer hold, so violations may be missing.");
    }
  }
  if (agent_.generations.lacks_beans()) {
    capture.notes.emplace_back(
        "Without the module java.management, this collector's generations are only approximate.");
  }
  return capture;
}

Capture Recorder::CollectAndTake(JNIEnv* jni, std::string_view reason) {
  const Mute mute(agent_.threads.Current());

  const bool follows = FollowsObjects(agent_.config.track);
  agent_.indirect.SettleAll(agent_.threads);
  const bool collects = follows || (agent_.guards && agent_.guards->judges_drops());
  if (collects && reason == "exit") SuspendReferenceHandler(agent_.jvmti, jni);
  const bool collected =
      collects && agent_.generations.ForceCollection(agent_.jvmti, jni) && follows;
  if (agent_.guards && reason != kOutOfMemory) agent_.guards->Sweep(jni, reason == "exit");
  agent_.generations.Poll(jni);
  Capture capture = Take(reason);
  capture.collected = collected;
  if (collected) {
    const int64_t used = agent_.heap.UsedBytes(jni);
    const HeapState heap{used, reason == kOutOfMemory && used > agent_.heap.MostBytes(jni) / 3 * 2};
    SearchForLeaks(
        jni, agent_.ledger, [&](uint32_t row) { return agent_.stacks.Of(row); }, heap, capture);
  }
  return capture;
}

// A capture that could not be judged does not wipe out verdicts.
void Recorder::KeepVerdicts(Capture& capture) {
  const bool judged = capture.leak_search.not_judged.empty();
  if (judged_ && (!judged || HasLetGo(*judged_, capture))) {
    capture.leak_search = judged_->leak_search;
    capture.notes.push_back(absl::StrFormat("Leaks were judged after %.1f s of process %d's run.",
                                            static_cast<double>(judged_->uptime_ms) / 1000,
                                            capture.pid));
  } else if (judged) {
    judged_ = {.uptime_ms = capture.uptime_ms,
               .reason = capture.reason,
               .leak_search = capture.leak_search};
  }
}

absl::StatusOr<std::string> Recorder::Save(const std::function<Capture()>& take, bool last) try {
  Capture capture = take();
  saved_last_ = last;
  KeepVerdicts(capture);
  const std::optional<MemDefenderConfig>& memdefender = agent_.config.memdefender;
  if (memdefender && last) SaveForMemDefender(capture, memdefender->app_name);
  return WriteCapture(capture, agent_.config.out);
} catch (const std::bad_alloc&) {
  // The program may yet survive this. A status without a message takes no memory.
  return absl::ResourceExhaustedError("");
}

void Recorder::SavePeriodic() {
  const std::unique_lock lock(saving_, std::try_to_lock);
  if (!lock || saved_last_) return;
  const absl::StatusOr<std::string> path = Save([&] { return Take("periodic"); }, false);
  // A full disk is worth one line, not one a minute.
  if (!std::exchange(periodic_failed_, !path.ok())) Complain(path);
}

// Collectors have stopped by now, so `Runtime.halt` leaves a capture without a last collection.
void Recorder::SaveAtVmDeath() {
  const std::unique_lock lock(saving_, kLongestWait);
  if (lock && !saved_last_) Complain(Save([&] { return Take("halt"); }, true));
}

// A server's hooks take it apart, and free what it leaked. This collection may start finalizers, so
// a run that is too short to judge is spared it.
void Recorder::SaveBeforeHooks(JNIEnv* jni) try {
  const std::unique_lock lock(saving_, kLongestWait);
  if (!lock || saved_last_ || !FollowsObjects(agent_.config.track) ||
      !WhyTooShort(agent_.ledger.History()).empty()) {
    return;
  }
  Save([&] { return CollectAndTake(jni, kSignal); }, false).IgnoreError();
} catch (const std::bad_alloc&) {
  // The capture at exit meets the same trouble as this one, and tells of it.
  return;
}

void Recorder::SaveAtExit(JNIEnv* jni) {
  const std::lock_guard lock(saving_);
  if (!saved_last_) Complain(Save([&] { return CollectAndTake(jni, "exit"); }, true));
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
  return Save([&] { return CollectAndTake(jni, last ? "detach" : "dump"); }, last);
}

}  // namespace weft::agent
