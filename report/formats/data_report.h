#ifndef WEFT_REPORT_FORMATS_DATA_REPORT_H_
#define WEFT_REPORT_FORMATS_DATA_REPORT_H_

#include <string>

#include "report/report.h"

// The reports that programs read, which docs/formats.md describes. A figure that was not measured
// is null in one and empty in the other.
namespace weft {

std::string JsonReport(const Report& report);

// The entries, without their generations. A run with guards has further columns, and a row for
// each violation whose figures are zero, so that sums over the columns stay right.
std::string CsvReport(const Report& report);

}  // namespace weft

#endif  // WEFT_REPORT_FORMATS_DATA_REPORT_H_
