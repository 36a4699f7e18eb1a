#ifndef WEFT_AGENT_GUARDS_GUARDS_H_
#define WEFT_AGENT_GUARDS_GUARDS_H_

#include <jvmti.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "agent/guards/class_path.h"
#include "agent/guards/jdk_types.h"
#include "agent/guards/spec_audit.h"
#include "agent/guards/violation_log.h"
#include "agent/sites/callers.h"
#include "agent/sites/site_table.h"
#include "capture/capture.h"
#include "weaver/guards/guard_plan.h"
#include "weaver/substitution.h"

namespace weft::agent {

// The guards of one spell of watching: it has them woven, defines their code, and keeps their
// findings. agent/guards/natives.cc is its face to Java.
class Guards {
 public:
  Guards(jvmtiEnv* jvmti, JNIEnv* jni, const Config& config, const Scope& scope, SiteTable& sites,
         Callers& callers, bool attached);

  // Null when no JVM is being guarded.
  static inline std::atomic<Guards*> current = nullptr;

  // After the classes of agent/java are defined; `states` is WeftStates.
  absl::Status Start(JNIEnv* jni, jclass states);
  // Before that, reads the wrapper classes of `[[wrap]]` tables. `helper` is WeftGuards.
  absl::Status FindWrappers(JNIEnv* jni, jclass helper);
  void Stop(JNIEnv* jni);

  const guards::GuardOptions& options() const { return options_; }
  SpecAudit& audit() { return audit_; }
  // The bytes of a Java spec class, or null.
  const std::string* SpecClass(std::string_view name) const;
  // The class with the user's wrappers put in, or nothing to leave it alone.
  std::string WithWrappers(JNIEnv* jni, jobject loader, const classfile::ClassFile& file);
  // Defines the routines that a woven class calls, and shows them to its loader.
  bool Link(JNIEnv* jni, jobject loader, const WovenClass& woven);

  // Whether some verdicts wait for a collection.
  bool judges_drops() const { return !endings_.empty(); }
  // Forgets the objects that collections have freed, and judges them.
  // With `last`, no verdict waits any longer.
  void Sweep(JNIEnv* jni, bool last = false);
  void Fill(Capture& capture);

  // What natives.cc passes on. An id of an earlier spell gives null.
  const guards::WovenGuard* GuardAt(jint id);
  const guards::Question* QuestionAt(jint id);
  jclass Relay(JNIEnv* jni, const guards::WovenGuard& guard);
  // Returns the exception to throw, or null.
  jobject OnBreach(JNIEnv* jni, jint site, jint check, jlong blamed);
  jint FailedAtEnd(JNIEnv* jni, jint key, jobject state);
  void OnDropped(JNIEnv* jni, jint key, jint check, jobject state, jint origin, bool certain);
  void OnUnwovenClass() { std::ranges::fill(has_gaps_, true); }
  bool has_gaps() const { return std::ranges::any_of(has_gaps_, std::identity()); }
  bool lost_track() const { return lost_track_; }
  void OnLostTrack() { lost_track_ = true; }
  void AddNote(std::string note);

  jvmtiEnv* const jvmti;

 private:
  struct Ending {
    guards::Routine routine;
    jclass type = nullptr;
    jmethodID failed = nullptr;
    jmethodID blamed = nullptr;
  };

  void ResetStates(JNIEnv* jni, bool will_be_swept);
  bool SeesEveryCall(const guards::Rule& rule) const {
    return !routines_.runtime().attached && !lost_track_ &&
           !has_gaps_[&rule - config_.rules.data()];
  }

  const Config& config_;
  SiteTable& sites_;
  Callers& callers_;
  const uint32_t first_id_;
  JdkTypes jdk_;
  const guards::Matcher matcher_;
  guards::Routines routines_;
  const guards::GuardOptions options_{matcher_, routines_, jdk_};
  SpecAudit audit_;
  ClassPath wrappers_;
  std::vector<Substitution> substitutions_;
  ViolationLog log_{sites_};

  jclass states_ = nullptr;
  std::map<jint, Ending> endings_;  // By key.
  std::atomic<bool> lost_track_ = false;
  std::vector<std::atomic<bool>> has_gaps_;  // By rule.
  std::mutex defining_;
  absl::flat_hash_map<const guards::Routine*, jclass> defined_;
  absl::flat_hash_map<const guards::Routine*, jclass> relays_;
  std::mutex notes_mutex_;
  std::set<std::string> notes_;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_GUARDS_GUARDS_H_
