#ifndef WEFT_REPORT_METRICS_METRICS_H_
#define WEFT_REPORT_METRICS_METRICS_H_

#include <span>
#include <string>

#include "capture/capture.h"

namespace weft {

// Judges each capture by itself, and gives the metrics that docs/production.md lists. Every series
// names its JVM, so the texts of different JVMs have none in common.
std::string PrometheusText(std::span<const Capture> captures);

}  // namespace weft

#endif  // WEFT_REPORT_METRICS_METRICS_H_
