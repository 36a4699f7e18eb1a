#ifndef WEFT_REPORT_FORMATS_PPROF_REPORT_H_
#define WEFT_REPORT_FORMATS_PPROF_REPORT_H_

#include <string>

#include "absl/status/statusor.h"
#include "report/report.h"

namespace weft {

// A gzipped heap profile with a sample for each stack of each entry that ran. It has the `inuse`
// sample types only if every JVM followed its objects.
absl::StatusOr<std::string> PprofReport(const Report& report);

}  // namespace weft

#endif  // WEFT_REPORT_FORMATS_PPROF_REPORT_H_
