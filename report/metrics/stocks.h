#ifndef WEFT_REPORT_METRICS_STOCKS_H_
#define WEFT_REPORT_METRICS_STOCKS_H_

#include <vector>

#include "capture/capture.h"
#include "verdict/judgement/judgement.h"

namespace weft {

// What a JVM had of each kind of resource at its latest reading, over all lines and without
// garbage. By resource, then the most first. A pool's chunks are left out, since what it lends is
// counted.
std::vector<Taken> StocksOf(const Capture& capture);

}  // namespace weft

#endif  // WEFT_REPORT_METRICS_STOCKS_H_
