#ifndef WEFT_REPORT_SOURCE_EXCERPTS_H_
#define WEFT_REPORT_SOURCE_EXCERPTS_H_

#include <string>
#include <vector>

#include "absl/status/status.h"
#include "report/report.h"

namespace weft {

// Adds to `report.findings.lines` the lines around those of the leaks, the violations and the first
// sites, from the files under `roots`. Fails only if a root cannot be read.
absl::Status AddExcerpts(const std::vector<std::string>& roots, Report& report);

}  // namespace weft

#endif  // WEFT_REPORT_SOURCE_EXCERPTS_H_
