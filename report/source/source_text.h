#ifndef WEFT_REPORT_SOURCE_SOURCE_TEXT_H_
#define WEFT_REPORT_SOURCE_SOURCE_TEXT_H_

#include <string>
#include <vector>

#include "absl/status/status.h"
#include "report/report.h"

namespace weft {

// Gives entries and violations their text from the files under `roots`, and notes what was not
// found. Needs no metadata, but after `JoinMetadata` it can better tell apart the sites of one
// line.
absl::Status AddSourceText(const std::vector<std::string>& roots, Report& report);

}  // namespace weft

#endif  // WEFT_REPORT_SOURCE_SOURCE_TEXT_H_
