#ifndef WEFT_AGENT_WEAVING_CLASS_LOADS_H_
#define WEFT_AGENT_WEAVING_CLASS_LOADS_H_

#include <jvmti.h>

#include <atomic>
#include <functional>
#include <mutex>
#include <string>
#include <string_view>
#include <thread>

#include "absl/container/flat_hash_set.h"
#include "agent/code/code_facts.h"
#include "agent/guards/guards.h"
#include "agent/sites/site_table.h"
#include "agent/weaving/escape_facts.h"
#include "agent/weaving/late_escapes.h"
#include "classfile/class_file.h"
#include "specs/config/config.h"
#include "specs/config/scope.h"
#include "specs/wrappers/wrapper_table.h"
#include "weaver/plan.h"

namespace weft::agent {

// Decides what becomes of each class that loads, and has it woven.
class ClassLoads {
 public:
  // `on_release` is told whether a release of a `[[resource]]` table could be hooked.
  ClassLoads(jvmtiEnv* jvmti, JNIEnv* jni, const Config& config, const Scope& scope,
             EscapeFacts& facts, LateEscapes& late_escapes, SiteTable& sites, CodeFacts& code,
             Guards* guards, std::function<void(int, bool)> on_release);

  // The class's new bytes, or nothing to leave it alone. `name` may be empty, and `domain` null.
  std::string OnLoad(JNIEnv* jni, jobject loader, jobject domain, std::string_view name,
                     std::string_view bytes);

  // Weaves what loaded before the agent started, as it does when another agent comes first.
  void WeaveEarlierClasses(JNIEnv* jni);

  // Hooks the resources of the JDK's classes that are loaded already, before the JVM's events are
  // on.
  void HookEarlyClasses(JNIEnv* jni);
  // While a JVM starts, no other thread runs their methods.
  bool IsHookingEarlyClasses() const { return hooking_early_classes_; }

  // A sentence for each class that a user's table names, and that has not loaded.
  std::vector<std::string> UnmetResourceClasses();

  // After an attach: notes where each loaded class came from, whether or not it is in scope.
  void NoteEarlierOrigins(JNIEnv* jni);

  // Without a heap sampler, what the JDK and excluded libraries allocate can be seen only by
  // weaving them too: from now on, and those that are loaded already.
  void WeaveLibraries(JNIEnv* jni);

  // Passes loaded classes through `OnLoad` again, except those in scope. `wanted` is given names as
  // Java writes them. With `probed`, they are woven as libraries until the next time.
  void Reload(JNIEnv* jni, const std::function<bool(std::string_view)>& wanted, bool probed);

  // Gives every class its own bytes back. The JVM must have stopped calling `OnLoad`.
  void Restore(JNIEnv* jni);

  // For threads that are older than the agent, and so have no larger stacks. Before any weaving.
  void SpareRecursion() { spares_recursion_ = true; }

  // The table that a class's calls were matched against.
  const WrapperTable& WrappersFor(const KnownClass& known) const {
    return known.library ? library_wrappers_ : config_.wrappers;
  }

 private:
  std::string Choose(JNIEnv* jni, jobject loader, jobject domain, std::string_view name,
                     std::string_view bytes);
  std::string Probe(JNIEnv* jni, jobject loader, classfile::ClassFile file, bool jdk,
                    const ClassSites* facts);
  std::string WithResourceHooks(JNIEnv* jni, jobject loader, const classfile::ClassFile& file);
  bool IsJdkClass(JNIEnv* jni, jobject loader, std::string_view name) const;
  bool WeavesLibraries() const;
  bool Wants(const CodeSite& site) const;
  void Retransform(JNIEnv* jni, const std::function<bool(jclass)>& wanted);
  void RetransformBatch(std::span<jclass> classes);
  void Refuse(std::string_view name, const absl::Status& why);
  std::string WrapAndWeave(JNIEnv* jni, jobject loader, classfile::ClassFile file,
                           const ClassSites* facts);
  std::string WeaveInScope(JNIEnv* jni, jobject loader, classfile::ClassFile file,
                           const ClassSites* facts);
  std::string WeaveLibrary(classfile::ClassFile file);
  // `link` may still refuse the woven class.
  std::string Finish(classfile::ClassFile file, ClassPlan plan, KnownClass known,
                     const std::function<bool(const WovenClass&)>& link = nullptr);

  jvmtiEnv* const jvmti_;
  const Config& config_;
  const Scope& scope_;
  EscapeFacts& facts_;
  LateEscapes& late_escapes_;
  SiteTable& sites_;
  CodeFacts& code_;
  Guards* const guards_;  // Null without rules.
  const std::function<void(int, bool)> on_release_;
  absl::flat_hash_set<std::string_view> resource_classes_;
  std::mutex met_mutex_;
  absl::flat_hash_set<std::string> met_resource_classes_;
  std::atomic<bool> hooking_early_classes_ = false;
  const bool has_modules_;
  jobject platform_loader_ = nullptr;
  WrapperTable library_wrappers_;
  std::atomic<bool> weaves_libraries_ = false;
  std::atomic<std::thread::id> prober_;  // During a `Reload` with probes.
  std::atomic<bool> warned_of_version_ = false;
  bool spares_recursion_ = false;
  std::atomic<bool> restoring_ = false;
  std::atomic<std::thread::id> retransformer_;  // While Weft itself retransforms.
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_WEAVING_CLASS_LOADS_H_
