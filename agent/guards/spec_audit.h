#ifndef WEFT_AGENT_GUARDS_SPEC_AUDIT_H_
#define WEFT_AGENT_GUARDS_SPEC_AUDIT_H_

#include <jni.h>

#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "agent/sites/site_table.h"
#include "classfile/class_file.h"
#include "specs/rules/rule.h"
#include "specs/rules/validation/unsound_checks.h"
#include "specs/rules/validation/validate.h"

namespace weft::agent {

// Holds the user's rules against the classes that they describe, and says what the run cannot
// check.
class SpecAudit {
 public:
  explicit SpecAudit(std::span<const guards::Rule> rules) : rules_(rules) {}

  // Before the program starts, for the classes of the JDK and the class path. `helper` is
  // WeftGuards.
  absl::Status Start(JNIEnv* jni, jclass helper);
  // For a class from elsewhere. It is too late to refuse the spec, so a fault is only told.
  void OnLoad(const classfile::ClassFile& file);

  void AddNotes(const std::vector<const KnownClass*>& loaded, std::vector<std::string>& notes);
  // The names of the rules that could not be applied as they were meant, if there are any.
  std::optional<std::vector<std::string>> Unapplied();
  // Whether the check may fail only because a method is missing.
  bool IsUnsound(const guards::Check& check);

 private:
  // These need the lock.
  void Add(const guards::Rule& rule, const guards::Validation& validation);
  void Meet(std::string_view name);

  std::span<const guards::Rule> rules_;
  std::mutex mutex_;
  std::multimap<std::string_view, const guards::Rule*> unseen_;  // By the name of a type.
  std::set<std::string> faults_;
  std::vector<std::string> caveats_;
  std::set<std::string> misfits_;        // Names of rules.
  std::set<std::string_view> expected_;  // Types of loose rules whose libraries are in use.
  std::set<const guards::Event*> missing_events_;
  guards::UnsoundChecks unsound_;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_GUARDS_SPEC_AUDIT_H_
