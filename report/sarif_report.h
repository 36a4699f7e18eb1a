#ifndef WEFT_REPORT_SARIF_REPORT_H_
#define WEFT_REPORT_SARIF_REPORT_H_

#include <string>

#include "report/report.h"

namespace weft {

// A SARIF 2.1.0 log with a result for each leak and violation. A run that had no guards and could
// not be judged has no `results`, which in SARIF differs from an empty list.
std::string SarifReport(const Report& report);

}  // namespace weft

#endif  // WEFT_REPORT_SARIF_REPORT_H_
