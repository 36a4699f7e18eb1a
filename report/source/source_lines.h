#ifndef WEFT_REPORT_SOURCE_SOURCE_LINES_H_
#define WEFT_REPORT_SOURCE_SOURCE_LINES_H_

#include <string>
#include <vector>

#include "absl/status/status.h"
#include "report/findings.h"

namespace weft {

// Fills `findings.lines` for every place that a violation names, from the files, folders and
// source jars in `roots`. Fails only if a root cannot be read.
absl::Status AddSourceLines(const std::vector<std::string>& roots, Findings& findings);

}  // namespace weft

#endif  // WEFT_REPORT_SOURCE_SOURCE_LINES_H_
