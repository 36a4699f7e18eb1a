#ifndef WEFT_ANALYSIS_CHECK_RULE_AUDIT_H_
#define WEFT_ANALYSIS_CHECK_RULE_AUDIT_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "analysis/check/checker.h"
#include "analysis/check/codebase.h"
#include "specs/guards/rule.h"

namespace weft::check {

// Refuses a user's rule that does not fit the classes it describes. Returns notes on what of the
// others goes unchecked. `jdk` may be null.
absl::StatusOr<std::vector<std::string>> AuditRules(const Codebase& code,
                                                    const std::vector<guards::Rule>& rules,
                                                    const JdkReader& jdk);

}  // namespace weft::check

#endif  // WEFT_ANALYSIS_CHECK_RULE_AUDIT_H_
