#include "agent/session/agent.h"

#include <malloc.h>

#include <utility>

#include "absl/strings/str_cat.h"
#include "agent/jvm/jvm.h"
#include "agent/jvm/jvm_log.h"

namespace weft::agent {
namespace {

constexpr int64_t kTickMillis = 50;
constexpr int64_t kSecond = 1000;

}  // namespace

Agent::Agent(jvmtiEnv* env, JNIEnv* jni, const HotSpot& hotspot, Settings settings, Agent* earlier,
             bool attached)
    : jvmti(env),
      attached(attached),
      for_assertions(settings.for_assertions),
      hotspot(hotspot),
      config(std::move(settings.config)),
      scope(std::move(settings.scope)),
      layout(ArrayLayout::Measure(env, jni)),
      heap(jni),
      facts(std::move(settings.metadata)),
      sites(earlier == nullptr ? nullptr : &earlier->sites),
      ledger(config.track == Track::kAdaptive ? kAdaptiveBudget : 0, NowNanos(),
             earlier == nullptr ? 0 : earlier->ledger.NextCell(),
             hotspot.known() ? IsCleared : Follower::AskIfCleared(jni)),
      guards(config.rules.empty() && config.wrappers.substitutes().empty()
                 ? nullptr
                 : std::make_unique<Guards>(env, jni, config, scope, sites, callers, attached)),
      resources(env, jni, config, this->hotspot, callers, heap.MostBytes(jni)),
      code(jni, config.models),
      class_loads(env, jni, config, scope, facts, late_escapes, sites, code, guards.get(),
                  [this](int entry, bool hooked) { resources.NoteRelease(entry, hooked); }),
      generations(hotspot, ledger),
      censuses(jni, {env, config, this->hotspot, layout, heap, generations, governor, ledger, rows,
                     resting, stacks, code, deep_stacks, resources, !for_assertions}) {
  if (attached && config.track == Track::kAdaptive) class_loads.SpareRecursion();
}

void Agent::Start(JNIEnv* jni) {
  jthread thread = nullptr;
  jvmti->GetCurrentThread(&thread);
  threads.Publish(jni, thread);
  deep_stacks.NoteOwn(threads.Current());
  if (attached) class_loads.NoteEarlierOrigins(jni);
  class_loads.WeaveEarlierClasses(jni);
  StartIndirect(jni);
  resources.Start();
  if (Records() && hotspot.known() && SilenceExhaustionLog(jvmti, jni))
    jvmti->SetEventNotificationMode(JVMTI_ENABLE, JVMTI_EVENT_RESOURCE_EXHAUSTED, nullptr);
  if (!hotspot.known()) {
    recorder.AddNote(
        absl::StrCat("Weft knows the inside of JDKs up to ", kNewestKnownJava,
                     ", and uses only this one's supported interfaces: censuses are "
                     "slower, none is taken at an OutOfMemoryError, direct buffers and native "
                     "memory are not watched, and threads and descriptors have no lines."));
  }
  if (!housekeeper.Start(jvmti, jni, [this](JNIEnv* own_jni) { return DoChores(own_jni); })) {
    Say("the agent's own thread could not start");
  }
}

void Agent::StartIndirect(JNIEnv* jni) {
  const bool exact = config.indirect == Indirect::kExact;
  if (config.indirect == Indirect::kOff) return;
  const HeapSampler::Refusal refusal = sampler.Start(jni, threads.Current(), exact);
  if (refusal == HeapSampler::kNone) return;
  if (refusal == HeapSampler::kAbsent && exact) {
    class_loads.WeaveLibraries(jni);
    recorder.AddNote(
        "This JDK has no heap sampler, so indirect rows come from weaving the JDK. They lack what "
        "native code and the JIT's intrinsics allocate, such as stack traces and classes.");
    return;
  }
  config.indirect = Indirect::kOff;
  recorder.AddNote(absl::StrCat(
      refusal == HeapSampler::kAbsent  ? "This JDK has no heap sampler"
      : refusal == HeapSampler::kTaken ? "Another agent has the heap sampler"
                                       : "This JVM's heap sampler cannot take a fair sample",
      ", so what the JDK and excluded libraries allocate is missing.",
      refusal == HeapSampler::kAbsent ? " --indirect exact sees it, slowly." : ""));
}

std::chrono::milliseconds Agent::DoChores(JNIEnv* jni) {
  const Mute mute(threads.Current());
  generations.Poll(jni);
  const int64_t now = generations.UptimeMillis();
  const auto due = [now](int64_t& last, int64_t period) {
    return now - last >= period && (last = now, true);
  };
  if (due(ticked_ms_, kTickMillis)) {
    ledger.Tick(now);
    callers.Tick();
    code.CatchUp();
    late_escapes.MakeRoom();
    // Under `exact`, busy threads do better to delete references themselves.
    releasing_ = config.track != Track::kExact || !follower.WasHelped();
  }
  if (due(cooled_ms_, kSecond)) {
    ledger.CoolDown(CoarseNanos());
    profiler.Tidy(jni);
  }
  if (guards && paused_ms_ > swept_ms_ && due(swept_ms_, kSecond)) guards->Sweep(jni);
  const bool has_news = censuses.Poll(jni);
  if (!for_assertions) recorder.SaveIfDue(has_news);
  if (releasing_ && follower.Release(jni)) return {};
  // For a second after a concurrent collector's pause, its cycle may end at any moment.
  if (std::exchange(pauses_seen_, generations.pauses()) != pauses_seen_) paused_ms_ = now;
  const bool cycling = generations.needs_polling() && now - paused_ms_ < kSecond;
  return std::chrono::milliseconds(cycling ? 1 : kTickMillis);
}

void Agent::Detach(JNIEnv* jni) {
  detached_ = true;
  jvmti->SetEventNotificationMode(JVMTI_DISABLE, JVMTI_EVENT_RESOURCE_EXHAUSTED, nullptr);
  housekeeper.Stop();
  censuses.Stop(jni);
  sampler.Stop();
  class_loads.Restore(jni);
  threads.Disconnect(jni);
  if (guards) guards->Stop(jni);
  injector.Release(jni);
  indirect.SettleAll(threads);
  profiler.Clear(jni);
  ledger.Clear();
  while (follower.Release(jni)) continue;
  ledger.Shrink();
  callers.Forget();
  code.CatchUp();
  late_escapes.Clear();
  malloc_trim(0);
}

}  // namespace weft::agent
