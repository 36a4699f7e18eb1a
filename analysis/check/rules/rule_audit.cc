#include "analysis/check/rules/rule_audit.h"

#include <algorithm>
#include <deque>
#include <set>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "base/status_macros.h"
#include "classfile/descriptor.h"
#include "specs/rules/validation/unsound_checks.h"
#include "specs/rules/validation/validate.h"

namespace weft::check {
namespace {

using classfile::ClassFile;
using guards::Rule;

// The codebase's classes, and those of the JDK that have been read so far.
class Classes {
 public:
  explicit Classes(const Codebase& code) {
    for (const ClassInfo& info : code.classes()) by_name_[info.file->Name()] = info.file;
  }

  const ClassFile* Find(std::string_view name) {
    const auto [entry, added] = by_name_.try_emplace(name);
    if (added) missed_.emplace(name);
    return entry->second;
  }

  // Whether a class was asked for in vain since the last `ReadMissed`.
  bool Missed() const { return !missed_.empty(); }

  absl::Status ReadMissed(const JdkReader& jdk) {
    WEFT_ASSIGN_OR_RETURN(std::vector<std::string> read, jdk(std::exchange(missed_, {})));
    for (std::string& bytes : read) {
      WEFT_ASSIGN_OR_RETURN(files_.emplace_back(),
                            ClassFile::Parse(bytes_.emplace_back(std::move(bytes))));
      const ClassFile*& known = by_name_[files_.back().Name()];
      if (known == nullptr) known = &files_.back();
    }
    return absl::OkStatus();
  }

 private:
  absl::flat_hash_map<std::string, const ClassFile*> by_name_;
  std::set<std::string> missed_;
  std::deque<std::string> bytes_;
  std::deque<ClassFile> files_;
};

// Whether a Java predicate alone decides it.
bool HangsOnPredicate(const guards::Expr& expr) { return expr.op == guards::Expr::Op::kPredicate; }

bool IsDecidable(const Rule& rule) {
  const auto any = [](const std::vector<guards::Check>& checks) {
    return !std::ranges::all_of(checks, HangsOnPredicate, &guards::Check::condition);
  };
  return rule.only != Rule::Only::kRuntime &&
         (rule.searched || any(rule.at_end) ||
          std::ranges::any_of(rule.events, [&](const guards::Event& event) {
            return any(event.checks) || any(event.ensures) || event.not_null || event.must_refuse;
          }));
}

bool HasLibraryOf(const Codebase& code, std::string_view type) {
  return IsJdk(type) || std::ranges::any_of(code.classes(), [&](const ClassInfo& info) {
           return guards::ShowsLibraryOf(type, info.file->Name());
         });
}

absl::StatusOr<RuleAudit> Audit(const Codebase& code, const std::vector<Rule>& rules,
                                Classes& classes, bool has_jdk) {
  RuleAudit audit;
  std::set<const guards::Event*> missing_events;
  std::vector<std::string>& notes = audit.notes;
  const auto find = [&](std::string_view name) { return classes.Find(name); };
  for (const Rule& rule : rules) {
    const bool decidable = IsDecidable(rule);
    audit.decidable += decidable ? 1 : 0;
    if (rule.shipped) continue;
    WEFT_ASSIGN_OR_RETURN(const guards::Validation validation, ValidateRule(rule, find));
    std::ranges::copy(validation.caveats, std::back_inserter(notes));
    std::ranges::copy(rule.omissions, std::back_inserter(notes));
    std::ranges::copy(validation.gaps, std::back_inserter(audit.gaps));
    missing_events.insert(validation.missing_events.begin(), validation.missing_events.end());
    size_t missing = 0;
    for (const std::string& type : validation.missing_types) {
      if (IsJdk(type) && !has_jdk) continue;
      if (++missing == rule.types.size() && decidable) ++audit.without_classes;
      (rule.loose_methods && HasLibraryOf(code, type) ? audit.gaps : notes)
          .push_back(absl::StrCat(rule.origin, ": the guard ", rule.name, " describes ",
                                  classfile::JavaName(type), ", which is not among the ",
                                  IsJdk(type) ? "JDK's classes." : "classes given."));
    }
    if (rule.only == Rule::Only::kRuntime || !rule.predicates.empty()) {
      notes.push_back(absl::StrCat(rule.origin, ": only weft run applies ",
                                   rule.predicates.empty() ? "" : "the predicates of ",
                                   "the guard ", rule.name, "."));
    }
  }
  guards::UnsoundChecks unsound = guards::UnsoundChecks::Of(rules, missing_events);
  audit.unsound = std::move(unsound.checks);
  std::ranges::move(unsound.notes, std::back_inserter(audit.gaps));
  return audit;
}

}  // namespace

// Each reading starts a JVM, so a pass goes on without the classes that it misses, and is repeated.
absl::StatusOr<RuleAudit> AuditRules(const Codebase& code, const std::vector<Rule>& rules,
                                     const JdkReader& jdk) {
  Classes classes(code);
  absl::StatusOr<RuleAudit> audit = Audit(code, rules, classes, false);
  while (jdk && classes.Missed()) {
    if (const absl::Status read = classes.ReadMissed(jdk); !read.ok()) {
      if (audit.ok()) {
        audit->notes.push_back(absl::StrCat(
            "The guards were not held against the JDK's classes: ", read.message(), "."));
      }
      break;
    }
    audit = Audit(code, rules, classes, true);
  }
  return audit;
}

}  // namespace weft::check
