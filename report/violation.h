#ifndef WEFT_REPORT_VIOLATION_H_
#define WEFT_REPORT_VIOLATION_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "report/site_place.h"

namespace weft {

// One step of what led to a violation.
struct ViolationStep {
  SitePlace place;
  std::string text;  // A clause: `close() set open`.
};

// The breaches of one rule's one condition at one place.
struct Violation {
  enum class Found : uint8_t { kRuntime, kStatic, kBoth };

  std::string rule;
  // The offending call. For an object that was dropped, the line that made it.
  SitePlace place;
  std::string message;
  Found found = Found::kRuntime;
  bool certain = true;

  int64_t count = 0;             // At run time.
  std::vector<SitePlace> stack;  // Of the first, from `place` outwards. Empty for a dropped object.
  std::optional<ViolationStep> set_by;  // The event that set the offending state.
  std::vector<ViolationStep> path;      // From static analysis.
};

// A rule that was given to a run or a check.
struct RuleSummary {
  std::string name;
  std::string origin;
  std::string reason;
  std::string fix;
};

// What one JVM's guards did.
struct GuardResults {
  std::vector<RuleSummary> rules;  // Empty if the run had no guards.
  // A guard is one rule at one call.
  int64_t woven = 0;
  int64_t removed = 0;  // Left out, because the metadata proves that they cannot change a verdict.
  std::vector<Violation> violations;
};

}  // namespace weft

#endif  // WEFT_REPORT_VIOLATION_H_
