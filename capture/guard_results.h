#ifndef WEFT_CAPTURE_GUARD_RESULTS_H_
#define WEFT_CAPTURE_GUARD_RESULTS_H_

#include <cstdint>
#include <vector>

#include "analysis/violation.h"

namespace weft {

// What one JVM's guards did.
struct GuardResults {
  std::vector<RuleSummary> rules;  // Empty if the run had no guards.
  // A guard is one rule at one call.
  int64_t woven = 0;
  int64_t removed = 0;  // Left out, because the metadata proves that they cannot change a verdict.
  std::vector<Violation> violations;
};

}  // namespace weft

#endif  // WEFT_CAPTURE_GUARD_RESULTS_H_
