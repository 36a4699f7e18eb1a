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
#include "agent/weaving/site_table.h"
#include "classfile/class_file.h"
#include "specs/guards/rule.h"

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

 private:
  std::span<const guards::Rule> rules_;
  std::mutex mutex_;
  std::multimap<std::string_view, const guards::Rule*> unseen_;  // By the name of a type.
  std::set<std::string> faults_;
  std::vector<std::string> caveats_;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_GUARDS_SPEC_AUDIT_H_
