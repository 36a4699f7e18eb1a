#include "agent/guards/guards.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "agent/guards/refusal.h"
#include "agent/jvm/hook_classes.h"
#include "agent/jvm/jvm.h"
#include "base/status_macros.h"
#include "classfile/descriptor.h"
#include "weaver/guards/guard_writer.h"

namespace weft::agent {
namespace {

using guards::Rule;

constexpr size_t kFramesPerStack = 16;

guards::Runtime RuntimeOf(jvmtiEnv* jvmti, const Config& config, JdkTypes& jdk, bool attached) {
  static uint32_t next_rule = 0;
  const JitAnnotations annotations(JavaVersion(jvmti));
  return {.rules = config.rules,
          .first_rule = std::exchange(next_rule, next_rule + config.rules.size() + 1),
          .force_inline = annotations.force_inline,
          .hidden = annotations.hidden,
          .can_name = [&jdk](std::string_view name) { return jdk.IsNameable(name); },
          .attached = attached};
}

int64_t RulesAt(const guards::WovenGuard& guard) {
  std::set<uint32_t> rules;
  for (const guards::Match& match : guard.routine->call.matches) {
    if (Acts(match)) rules.insert(match.rule);
  }
  return std::ssize(rules);
}

}  // namespace

Guards::Guards(jvmtiEnv* jvmti, JNIEnv* jni, const Config& config, const Scope& scope,
               SiteTable& sites, Callers& callers, bool attached)
    : jvmti(jvmti),
      config_(config),
      sites_(sites),
      callers_(callers),
      first_id_(sites.NextId()),
      jdk_(jvmti, jni, scope),
      matcher_(config.rules, config.wrappers),
      routines_(RuntimeOf(jvmti, config, jdk_, attached)),
      audit_(config.rules),
      has_gaps_(config.rules.size()) {}

absl::Status Guards::Start(JNIEnv* jni, jclass states) {
  states_ = states;
  for (uint32_t rule = 0; rule < config_.rules.size(); ++rule) {
    if (config_.rules[rule].at_end.empty() || config_.rules[rule].only == Rule::Only::kStatic)
      continue;
    Ending& ending = endings_[routines_.runtime().KeyOf(rule)] = {routines_.Ending(rule)};
    ending.type = DefineInBootLoader(jni, ending.routine.bytes);
    if (!Threw(jni))
      ending.failed = jni->GetStaticMethodID(ending.type, "failed", "(Ljava/lang/WeftState;)I");
    if (Threw(jni) || ending.failed == nullptr)
      return absl::UnavailableError("this JVM refused a guard's code");
    ending.blamed = jni->GetStaticMethodID(ending.type, "blamed", "(Ljava/lang/WeftState;I)J");
  }
  ResetStates(jni, true);
  current = this;
  return absl::OkStatus();
}

void Guards::ResetStates(JNIEnv* jni, bool will_be_swept) {
  jni->CallStaticVoidMethod(states_, jni->GetStaticMethodID(states_, "reset", "(Z)V"),
                            will_be_swept);
  Threw(jni);
}

absl::Status Guards::FindWrappers(JNIEnv* jni, jclass helper) {
  for (const Wrapper& entry : config_.wrappers.substitutes()) {
    const Substitution substitution{&entry, wrappers_.Find(jni, helper, entry.substitute)};
    if (substitution.wrapper == nullptr) {
      AddNote(absl::StrCat(entry.origin, ": the wrapper ", classfile::JavaName(entry.substitute),
                           " is not on the class path, and was not used."));
      continue;
    }
    WEFT_RETURN_IF_ERROR(substitution.Check());
    substitutions_.push_back(substitution);
  }
  return absl::OkStatus();
}

std::string Guards::WithWrappers(JNIEnv* jni, jobject loader, const classfile::ClassFile& file) {
  if (substitutions_.empty()) return {};
  absl::StatusOr<std::string> bytes =
      Substitute(file.bytes, substitutions_, [&](std::string_view wrapper) {
        const LocalFrame frame(jni);
        return LoadClass(jni, loader, wrapper) != nullptr;
      });
  if (bytes.ok()) return *std::move(bytes);
  AddNote(absl::StrCat(classfile::JavaName(file.Name()),
                       " uses no wrapper: ", bytes.status().message(), "."));
  return {};
}

void Guards::Stop(JNIEnv* jni) {
  if (current.exchange(nullptr) == this) ResetStates(jni, false);
}

const std::string* Guards::SpecClass(std::string_view name) const {
  for (const Rule& rule : config_.rules) {
    for (const guards::Predicate& predicate : rule.predicates) {
      const auto found = std::ranges::find(*predicate.classes, name, &weft::SpecClass::name);
      if (found != predicate.classes->end()) return &found->bytes;
    }
  }
  return nullptr;
}

bool Guards::Link(JNIEnv* jni, jobject loader, const WovenClass& woven) {
  for (const uint32_t rule : woven.unguarded_rules) has_gaps_[rule] = true;
  std::set<const guards::Routine*> routines;
  for (const WovenMethod& method : woven.methods) {
    for (const guards::WovenGuard& guard : method.guards) routines.insert(guard.routine);
  }
  return std::ranges::all_of(routines, [&](const guards::Routine* routine) {
    const LocalFrame frame(jni);
    std::unique_lock lock(defining_);
    jclass& type = defined_[routine];
    if (type == nullptr) type = DefineInBootLoader(jni, routine->bytes);
    lock.unlock();
    return !Threw(jni) && LoadClass(jni, loader, routine->class_name) != nullptr;
  });
}

jclass Guards::Relay(JNIEnv* jni, const guards::WovenGuard& guard) {
  const std::lock_guard lock(defining_);
  jclass& type = relays_[guard.routine];
  if (type != nullptr) return type;
  const std::string& own = guard.routine->class_name;
  const std::string name = absl::StrCat(kRelayPrefix, own.substr(own.find_first_of("0123456789")));
  return type = DefineInBootLoader(jni, RelayClass(name, *guard.routine, routines_.runtime()));
}

const guards::WovenGuard* Guards::GuardAt(jint id) {
  return static_cast<uint32_t>(id) >= first_id_ ? sites_.At(id).guard : nullptr;
}

const guards::Question* Guards::QuestionAt(jint id) {
  const guards::WovenGuard* const guard = GuardAt(id);
  return guard == nullptr ? nullptr : &guard->routine->questions[id - guard->id - 1];
}

jobject Guards::OnBreach(JNIEnv* jni, jint site, jint check, jlong blamed) {
  const guards::WovenGuard* const guard = GuardAt(site);
  if (guard == nullptr) return nullptr;
  const guards::RoutineCheck& failed = guard->routine->checks[check];
  if (audit_.IsUnsound(*failed.check)) return nullptr;
  const bool certain = !failed.check->of_state || SeesEveryCall(*failed.rule);
  log_.Record({failed, static_cast<uint32_t>(site), blamed, certain}, [&] {
    ViolationLog::Stack stack;
    for (const Frame& frame : callers_.Trace(jni, kFramesPerStack)) stack.push_back(frame.Place());
    return stack;
  });
  if (!config_.throw_on_violation || !failed.precedes_call || !certain) return nullptr;
  return NewRefusal(jvmti, jni, *failed.rule, *failed.check);
}

jint Guards::FailedAtEnd(JNIEnv* jni, jint key, jobject state) {
  const auto ending = endings_.find(key);
  if (ending == endings_.end()) return -1;
  const jint check = jni->CallStaticIntMethod(ending->second.type, ending->second.failed, state);
  return Threw(jni) ? -1 : check;
}

void Guards::OnDropped(JNIEnv* jni, jint key, jint check, jobject state, jint origin,
                       bool certain) {
  const auto ending = endings_.find(key);
  if (ending == endings_.end() || GuardAt(std::abs(origin)) == nullptr) return;
  const jlong blamed =
      jni->CallStaticLongMethod(ending->second.type, ending->second.blamed, state, check);
  const guards::RoutineCheck& failed = ending->second.routine.checks[check];
  const bool threw = Threw(jni);
  if (audit_.IsUnsound(*failed.check)) return;
  log_.Record({failed, static_cast<uint32_t>(std::abs(origin)), threw ? 0 : blamed,
               certain && origin > 0 && SeesEveryCall(*failed.rule)},
              nullptr);
}

void Guards::Sweep(JNIEnv* jni, bool last) {
  if (current != this) return;
  jni->CallStaticVoidMethod(states_, jni->GetStaticMethodID(states_, "sweep", "(Z)V"), last);
  if (Threw(jni)) lost_track_ = true;
}

void Guards::AddNote(std::string note) {
  const std::lock_guard lock(notes_mutex_);
  notes_.insert(std::move(note));
}

void Guards::Fill(Capture& capture) {
  GuardResults& results = capture.guards;
  for (const Rule& rule : config_.rules) {
    if (rule.only != Rule::Only::kStatic)
      results.rules.push_back({rule.name, rule.origin, rule.reason, rule.fix});
  }
  const std::vector<const KnownClass*> classes = sites_.InScope();
  for (const KnownClass* known : classes) {
    results.removed += known->woven.guards_removed;
    for (const WovenMethod& method : known->woven.methods) {
      for (const guards::WovenGuard& guard : method.guards) results.woven += RulesAt(guard);
    }
  }
  results.violations = log_.Violations();
  audit_.AddNotes(classes, capture.notes);
  if (routines_.runtime().attached) {
    capture.notes.emplace_back(
        "A method that was running when Weft attached is unguarded, so violations of state are "
        "only possible.");
  }
  if (has_gaps()) {
    capture.notes.emplace_back(
        "Some calls were skipped, so violations of state that they could explain are only "
        "possible.");
  }
  if (lost_track_) {
    capture.notes.emplace_back(
        "A guard ran out of memory, so later violations of state are only possible.");
  }
  const std::lock_guard lock(notes_mutex_);
  capture.notes.insert(capture.notes.end(), notes_.begin(), notes_.end());
}

}  // namespace weft::agent
