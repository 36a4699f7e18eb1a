#include "cli/fail_on.h"

#include <iostream>

#include "report/phrases.h"
#include "report/violations/wording.h"

namespace weft {

bool FailsOnViolation(const Report& report) {
  const bool fails = !report.findings.violations.empty();
  if (fails || report.guards_woven + report.guards_removed == 0) {
    std::cerr << "weft: --fail-on violation: "
              << (fails ? ViolationsVerdict(report.findings) : GuardCoverage(report)) << "\n";
  }
  return fails;
}

}  // namespace weft
