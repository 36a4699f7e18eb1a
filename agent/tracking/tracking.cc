#include "agent/tracking/tracking.h"

#include <cstdlib>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "agent/jvm/jvm.h"
#include "agent/ledger/misplaced.h"

namespace weft::agent {
namespace {

// Tests set the variable, so that every run draws the same numbers.
uint64_t SamplingSeed() {
  const char* const fixed = std::getenv("WEFT_SEED");
  uint64_t seed = 0;
  return fixed != nullptr && absl::SimpleAtoi(fixed, &seed) ? seed : NowNanos();
}

}  // namespace

Tracking::Tracking(const Host& host, JNIEnv* jni, Config& config, Weaving& weaving,
                   Tracking* earlier)
    : host(host),
      config(config),
      weaving(weaving),
      ledger(config.track == Track::kAdaptive ? kAdaptiveBudget : 0, SamplingSeed(),
             earlier == nullptr ? 0 : earlier->ledger.NextCell(),
             host.hotspot.known() ? IsCleared : Follower::AskIfCleared(jni)) {}

std::string Tracking::StartIndirect(JNIEnv* jni) {
  const bool exact = config.indirect == Indirect::kExact;
  if (config.indirect == Indirect::kOff) return "";
  const HeapSampler::Refusal refusal = sampler.Start(jni, threads.Current(), exact);
  if (refusal == HeapSampler::kNone) return "";
  if (refusal == HeapSampler::kAbsent && exact) {
    weaving.class_loads.WeaveLibraries(jni);
    return "This JDK has no heap sampler, so indirect rows come from weaving the JDK. They lack "
           "what native code and the JIT's intrinsics allocate, such as stack traces and classes.";
  }
  config.indirect = Indirect::kOff;
  return absl::StrCat(refusal == HeapSampler::kAbsent ? "This JDK has no heap sampler"
                      : refusal == HeapSampler::kTaken
                          ? "Another agent has the heap sampler"
                          : "This JVM's heap sampler cannot take a fair sample",
                      ", so what the JDK and excluded libraries allocate is missing.",
                      refusal == HeapSampler::kAbsent ? " --indirect exact sees it, slowly." : "");
}

void Tracking::Clear(JNIEnv* jni) {
  threads.Disconnect(jni);
  injector.Release(jni);
  indirect.SettleAll(threads);
  profiler.Clear(jni);
  ledger.Clear();
  while (follower.Release(jni)) continue;
  ledger.Shrink();
}

jint Tracking::OnProbe(JNIEnv* jni, jobject object, jint length, uint32_t id) {
  ThreadState& thread = threads.Current();
  TrackedRow* row = rows.Find(id);
  if (row == nullptr) [[unlikely]] {
    if (weaving.sites.At(id).owner->library) {
      OnLibraryProbe(jni, thread, object);
      return 0;
    }
    row = &rows.ForSite(id);
  }
  return tracker_.Record(jni, thread, *row, object, length);
}

jint Tracking::OnProbeSample(JNIEnv* jni, jobject object, jint length, uint32_t id, int level) {
  TrackedRow* const row = rows.Find(id);
  // The probe may have started under an earlier agent.
  if (row == nullptr || row->cell == Tally::kNoCell) return 0;
  return tracker_.RecordSample(jni, threads.Current(), *row, object, length, level);
}

void Tracking::OnLibraryProbe(JNIEnv* jni, ThreadState& thread, jobject object) {
  // Otherwise the class has probes only for the moment, for an assertion.
  if (config.indirect != Indirect::kExact || sampler.running() || thread.in_own_work) return;
  jlong bytes = 0;
  host.jvmti->GetObjectSize(object, &bytes);
  indirect.OnAllocation(jni, thread, {object, jni->GetObjectClass(object), bytes}, true);
}

void Tracking::FillRows(Capture& capture) {
  capture.uptime_ms = generations.UptimeMillis();
  ledger.Fill(capture, sampler.widest_interval());
  capture.profile = profiler.Result();
}

void Tracking::Complete(Capture& capture) {
  capture.indirect = config.indirect;
  if (sampler.running() && sampler.misplaces_samples()) AllowForMisplacedSamples(capture);
  resting.AllowFor(capture);
  capture.injections = injector.Outcomes(weaving.sites, rows);
  if (sampler.has_missed_samples()) {
    capture.notes.emplace_back(
        "A failing assertion borrowed the heap sampler, so indirect rows lack the last runs of its "
        "scenario.");
  }
  if (generations.lacks_beans()) {
    capture.notes.emplace_back(
        "Without the module java.management, this collector's generations are only approximate.");
  }
}

}  // namespace weft::agent
