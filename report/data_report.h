#ifndef WEFT_REPORT_DATA_REPORT_H_
#define WEFT_REPORT_DATA_REPORT_H_

#include <string>

#include "report/report.h"

// The reports that programs read, which docs/formats.md describes. A figure that was not measured
// is null in one and empty in the other.
namespace weft {

std::string JsonReport(const Report& report);

// The entries alone, without their generations.
std::string CsvReport(const Report& report);

}  // namespace weft

#endif  // WEFT_REPORT_DATA_REPORT_H_
