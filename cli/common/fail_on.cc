#include "cli/common/fail_on.h"

#include <algorithm>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "base/files/messages.h"
#include "base/status_macros.h"
#include "cli/common/complain.h"
#include "report/violations/wording.h"
#include "report/words/verdict.h"
#include "specs/config/options.h"

namespace weft {
namespace {

constexpr int kFound = 1;
constexpr int kCouldNotLook = 2;

// Returns whether there are any.
bool TellBlindSpots(std::string_view gate, const std::vector<std::string>& spots) {
  constexpr size_t kMostShown = 10;
  if (spots.empty()) return false;
  std::string message = absl::StrCat("--fail-on ", gate, ": this run could not be checked:");
  for (size_t i = 0; i < std::min(spots.size(), kMostShown); ++i) {
    absl::StrAppend(&message, "\n  ", spots[i], ".");
  }
  if (spots.size() > kMostShown)
    absl::StrAppend(&message, "\n  And ", spots.size() - kMostShown, " more.");
  Tell(message);
  return true;
}

}  // namespace

absl::StatusOr<FailOn> FailOn::Parse(const std::vector<std::string>& words) {
  Options asked;
  for (const std::string& word : words)
    WEFT_RETURN_IF_ERROR(At("--fail-on", SetOption("fail-on", word, asked)));
  return FailOn{asked.fail_on_leak, asked.fail_on_violation};
}

int FailOn::Judge(const Report& report) const {
  const bool leaks = leak && !report.leaks.empty();
  const bool violates = violation && !report.findings.violations.empty();
  if (violates) Tell(absl::StrCat("--fail-on violation: ", ViolationsVerdict(report.findings)));
  if (leaks) Tell(absl::StrCat("--fail-on leak: ", OverallVerdict(report)));
  if (leaks || violates) return kFound;
  const bool blind = violation && TellBlindSpots("violation", report.violation_blind_spots);
  return (leak && TellBlindSpots("leak", report.leak_blind_spots)) || blind ? kCouldNotLook : 0;
}

int FailOn::JudgeNothing() const {
  if (!leak && !violation) return 0;
  Tell("--fail-on: this run could not be checked, for the reason above");
  return kCouldNotLook;
}

}  // namespace weft
