#include "cli/fail_on.h"

#include <iostream>

#include "base/escaping.h"
#include "base/messages.h"
#include "base/status_macros.h"
#include "report/phrases.h"
#include "report/verdict.h"
#include "report/violations/wording.h"
#include "specs/options.h"

namespace weft {

namespace {

bool FailsOnLeak(const Report& report) {
  if (!report.judged || !report.leaks.empty()) {
    std::cerr << "weft: --fail-on leak: " << Printable(OverallVerdict(report)) << "\n";
  }
  return !report.leaks.empty();
}

bool FailsOnViolation(const Report& report) {
  const bool fails = !report.findings.violations.empty();
  if (fails || report.guards_woven + report.guards_removed == 0) {
    std::cerr << "weft: --fail-on violation: "
              << (fails ? ViolationsVerdict(report.findings) : GuardCoverage(report)) << "\n";
  }
  return fails;
}

}  // namespace

absl::StatusOr<FailOn> FailOn::Parse(const std::vector<std::string>& words) {
  Options asked;
  for (const std::string& word : words)
    WEFT_RETURN_IF_ERROR(At("--fail-on", SetOption("fail-on", word, asked)));
  return FailOn{asked.fail_on_leak, asked.fail_on_violation};
}

bool FailOn::Matches(const Report& report) const {
  const bool violates = violation && FailsOnViolation(report);
  return (leak && FailsOnLeak(report)) || violates;
}

}  // namespace weft
