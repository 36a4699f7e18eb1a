#ifndef WEFT_ANALYSIS_CHECK_RULES_RULE_AUDIT_H_
#define WEFT_ANALYSIS_CHECK_RULES_RULE_AUDIT_H_

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "analysis/check/program/codebase.h"
#include "specs/rules/rule.h"

namespace weft::check {

// The class files of those of `names` that the JDK has, and of their supertypes.
using JdkReader =
    std::function<absl::StatusOr<std::vector<std::string>>(const std::set<std::string>& names)>;

struct RuleAudit {
  std::vector<std::string> notes;          // On what goes unchecked.
  std::vector<std::string> gaps;           // On rules that could not be applied as they were meant.
  std::set<const guards::Check*> unsound;  // Their failures are not to be reported.
  int decidable = 0;                       // The rules that have a check which needs no run.
  int without_classes = 0;                 // Those of them none of whose types exists.
};

// Refuses a user's rule that does not fit the classes it describes. `jdk` may be null.
absl::StatusOr<RuleAudit> AuditRules(const Codebase& code, const std::vector<guards::Rule>& rules,
                                     const JdkReader& jdk);

}  // namespace weft::check

#endif  // WEFT_ANALYSIS_CHECK_RULES_RULE_AUDIT_H_
