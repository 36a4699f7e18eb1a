#include "agent/agent.h"

#include <unistd.h>

#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/time/clock.h"
#include "agent/final_collection.h"
#include "agent/jvm.h"
#include "report/atomic_file.h"
#include "report/capture_file.h"
#include "report/memdefender_csv.h"

namespace weft::agent {
namespace {

// A program may run out of memory over and over.
constexpr int64_t kNanosBetweenOutOfMemoryCaptures = 10'000'000'000;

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

}  // namespace

Agent::Agent(jvmtiEnv* env, JNIEnv* jni, const HotSpot& hotspot, Settings settings)
    : jvmti(env),
      config(std::move(settings.config)),
      scope(std::move(settings.scope)),
      layout(ArrayLayout::Measure(env, jni)),
      facts(std::move(settings.metadata)),
      hook_classes(JavaVersion(env)),
      ledger(config.track == Track::kAdaptive ? kAdaptiveBudget : 0, NowNanos()),
      class_loads(env, jni, config, scope, facts, sites),
      generations(hotspot, ledger) {
  const std::string command = SystemProperty(jvmti, "sun.java.command");
  constant_.pid = getpid();
  constant_.start_time_ms = absl::ToUnixMillis(absl::Now());
  constant_.main = command.substr(0, command.find(' '));
  constant_.jvm = absl::StrCat(SystemProperty(jvmti, "java.vm.name"), " ",
                               SystemProperty(jvmti, "java.vm.version"));
  constant_.collector = generations.collector();
  constant_.track = config.track;
  constant_.include = config.include;
  constant_.exclude = config.exclude;
  if (config.memdefender) constant_.source_roots = config.memdefender->source_roots;
}

void Agent::StartIndirect(JNIEnv* jni) {
  const bool exact = config.indirect == Indirect::kExact;
  if (config.indirect == Indirect::kOff || sampler.Start(jni, threads.Current(), exact)) return;
  const bool has_none = JavaVersion(jvmti) < 11;
  if (has_none && exact) {
    class_loads.WeaveLibraries(jni);
    constant_.notes.emplace_back(
        "This JDK has no heap sampler, so indirect rows come from weaving the JDK. They lack what "
        "native code and the JIT's intrinsics allocate, such as stack traces and classes.");
    return;
  }
  config.indirect = Indirect::kOff;
  constant_.notes.emplace_back(
      has_none ? "This JDK has no heap sampler, so what the JDK and excluded libraries allocate is "
                 "missing. --indirect exact sees it, slowly."
               : "Another agent has the heap sampler, so what the JDK and excluded libraries "
                 "allocate is missing.");
}

Capture Agent::TakeCapture(std::string_view reason, bool collected) {
  Capture capture = constant_;
  capture.uptime_ms = generations.UptimeMillis();
  capture.indirect = config.indirect;
  capture.reason = reason;
  capture.collected = collected;
  indirect.SettleAll(threads);
  ledger.Fill(capture, sampler.widest_interval());
  sites.Fill(capture);
  capture.injections = injector.Outcomes(sites, rows);
  if (facts.stale_classes() > 0) {
    capture.notes.push_back(absl::StrCat(config.sites, " is out of date for ",
                                         facts.stale_classes(),
                                         " of the classes that ran, which were analysed afresh."));
  }
  if (generations.lacks_beans()) {
    capture.notes.emplace_back(
        "Without the module java.management, this collector's generations are only approximate.");
  }
  return capture;
}

void Agent::SaveCapture(std::string_view reason, bool collected) {
  const std::lock_guard lock(saving_);
  if (saved_last_) return;
  saved_last_ = reason != "out-of-memory";
  const Capture capture = TakeCapture(reason, collected);
  const absl::StatusOr<std::string> path = WriteCapture(capture, config.out);
  if (!path.ok()) Say(absl::StrCat("no capture was written: ", path.status().message()));
  if (config.memdefender) SaveForMemDefender(capture, config.memdefender->app_name);
}

void Agent::OnShutdownHook(JNIEnv* jni) {
  const Mute mute(threads.Current());
  const int64_t pauses = generations.pauses();
  indirect.SettleAll(threads);
  if (FollowsObjects(config.track)) CollectBeforeExit(jvmti, jni);
  generations.Poll(jni);
  housekeeper.Stop();
  SaveCapture("exit", FollowsObjects(config.track) && generations.pauses() > pauses);
}

// Collectors have stopped by now, so `Runtime.halt` leaves a capture without a last collection.
void Agent::OnVmDeath() {
  housekeeper.Stop();
  SaveCapture("halt", false);
}

void Agent::OnOutOfMemory() {
  const int64_t now = NowNanos();
  int64_t last = out_of_memory_at_;
  if ((last == 0 || now - last > kNanosBetweenOutOfMemoryCaptures) &&
      out_of_memory_at_.compare_exchange_strong(last, now)) {
    SaveCapture("out-of-memory", false);
  }
}

}  // namespace weft::agent
