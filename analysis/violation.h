#ifndef WEFT_ANALYSIS_VIOLATION_H_
#define WEFT_ANALYSIS_VIOLATION_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analysis/site_place.h"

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

}  // namespace weft

#endif  // WEFT_ANALYSIS_VIOLATION_H_
