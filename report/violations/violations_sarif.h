#ifndef WEFT_REPORT_VIOLATIONS_VIOLATIONS_SARIF_H_
#define WEFT_REPORT_VIOLATIONS_VIOLATIONS_SARIF_H_

#include <string>
#include <vector>

#include "report/findings.h"

namespace weft {
namespace sarif {
class Log;
}  // namespace sarif

// Adds a SARIF rule for each rule, and a result for each violation.
void AddViolations(const Findings& findings, sarif::Log& log);

// A whole SARIF 2.1.0 log, for findings that come from no run. `gaps` say what was not checked;
// they and `notes` become notifications. Files are named from the repository around `folder`.
std::string ViolationsSarif(const Findings& findings, const std::vector<std::string>& gaps,
                            const std::vector<std::string>& notes, const std::string& folder = ".");

}  // namespace weft

#endif  // WEFT_REPORT_VIOLATIONS_VIOLATIONS_SARIF_H_
