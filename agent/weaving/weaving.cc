#include "agent/weaving/weaving.h"

#include <utility>

#include "absl/strings/str_cat.h"

namespace weft::agent {

Weaving::Weaving(const Host& host, JNIEnv* jni, const Config& config, Scope scope,
                 Metadata metadata, Weaving* earlier, std::function<void(int, bool)> on_release)
    : host(host),
      config(config),
      scope(std::move(scope)),
      facts(std::move(metadata)),
      sites(earlier == nullptr ? nullptr : &earlier->sites),
      guards(config.rules.empty() && config.wrappers.substitutes().empty()
                 ? nullptr
                 : std::make_unique<Guards>(host.jvmti, jni, config, this->scope, sites, callers,
                                            host.attached)),
      code(jni, config.models),
      class_loads(host.jvmti, jni, config, this->scope, facts, late_escapes, sites, code,
                  guards.get(), std::move(on_release)) {
  if (host.attached && config.track == Track::kAdaptive) class_loads.SpareRecursion();
}

void Weaving::Start(JNIEnv* jni) {
  if (host.attached) class_loads.NoteEarlierOrigins(jni);
  class_loads.WeaveEarlierClasses(jni);
}

void Weaving::Tick() {
  callers.Tick();
  code.CatchUp();
  late_escapes.MakeRoom();
}

void Weaving::Clear(JNIEnv* jni) {
  if (guards) guards->Stop(jni);
  callers.Forget();
  code.CatchUp();
  late_escapes.Clear();
}

AgentCoverage Weaving::Coverage(const Capture& capture) {
  return {.classes_in_scope = std::ssize(sites.InScope()),
          .attached = host.attached,
          .unguarded_calls = guards && guards->has_gaps(),
          .stale_proofs = facts.stale_classes() > 0 && capture.guards.removed > 0,
          .lost_states = guards && guards->lost_track(),
          .unjudged_drops = guards && guards->judges_drops() && capture.guards.woven > 0,
          .unapplied_rules = guards ? guards->audit().Unapplied() : std::nullopt};
}

void Weaving::Fill(Capture& capture) {
  sites.Fill(capture);
  if (guards) guards->Fill(capture);
  capture.coverage = Coverage(capture);
  if (facts.stale_classes() > 0) {
    // The JVM rebuilds the bytes of a class that it has loaded.
    capture.notes.push_back(absl::StrCat(
        config.sites, host.attached ? " could not be matched with " : " is out of date for ",
        facts.stale_classes(), " of the classes that ran, which were analysed afresh."));
    if (capture.guards.removed > 0) {
      capture.notes.emplace_back(
          "Guards were left out on proofs that may no longer hold, so violations may be missing.");
    }
  }
  std::ranges::move(class_loads.UnmetResourceClasses(), std::back_inserter(capture.notes));
}

}  // namespace weft::agent
