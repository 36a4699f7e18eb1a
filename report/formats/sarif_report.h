#ifndef WEFT_REPORT_FORMATS_SARIF_REPORT_H_
#define WEFT_REPORT_FORMATS_SARIF_REPORT_H_

#include <string>

#include "report/report.h"

namespace weft {

// A SARIF 2.1.0 log with a result for each leak and violation. Files are named from the root of the
// repository around `folder`.
std::string SarifReport(const Report& report, const std::string& folder = ".");

}  // namespace weft

#endif  // WEFT_REPORT_FORMATS_SARIF_REPORT_H_
