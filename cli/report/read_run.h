#ifndef WEFT_CLI_REPORT_READ_RUN_H_
#define WEFT_CLI_REPORT_READ_RUN_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "report/report.h"

namespace weft {

// Merges the captures of a folder's latest run, or reads one capture. Refuses if `output` names one
// of them. `captures`, if given, gets a copy of each.
absl::StatusOr<Report> ReadRun(const std::string& input, const std::string& output,
                               std::vector<Capture>* captures = nullptr);

}  // namespace weft

#endif  // WEFT_CLI_REPORT_READ_RUN_H_
