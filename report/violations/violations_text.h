#ifndef WEFT_REPORT_VIOLATIONS_VIOLATIONS_TEXT_H_
#define WEFT_REPORT_VIOLATIONS_VIOLATIONS_TEXT_H_

#include <cstddef>
#include <string>

#include "report/findings.h"

namespace weft {

// The verdict and each violation in full, for a terminal. Each list stops after `limit` items and
// says how many it left out.
std::string ViolationsText(const Findings& findings, size_t limit);

// The verdict, and a line for each of the first `limit` violations.
std::string BriefViolationsText(const Findings& findings, size_t limit);

}  // namespace weft

#endif  // WEFT_REPORT_VIOLATIONS_VIOLATIONS_TEXT_H_
