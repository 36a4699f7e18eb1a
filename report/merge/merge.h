#ifndef WEFT_REPORT_MERGE_MERGE_H_
#define WEFT_REPORT_MERGE_MERGE_H_

#include <vector>

#include "absl/status/statusor.h"
#include "capture/capture.h"
#include "report/report.h"

namespace weft {

// Sums the captures of several JVMs. Their order makes no difference. Samples are independent, so
// errors add in quadrature. Fails only if the figures are too large to be real.
absl::StatusOr<Report> MergeCaptures(std::vector<Capture> captures);

}  // namespace weft

#endif  // WEFT_REPORT_MERGE_MERGE_H_
