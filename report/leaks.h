#ifndef WEFT_REPORT_LEAKS_H_
#define WEFT_REPORT_LEAKS_H_

#include <vector>

#include "capture/capture.h"
#include "report/report.h"

namespace weft {

// Turns the suspects of some JVMs into verdicts: drops those that are not strongly held, makes one
// leak of the sites that feed one structure, and ranks the leaks by how fast they grow. Nothing
// here, or in a suspect, comes from injection's ground truth.
std::vector<Leak> FindLeaks(const std::vector<Capture>& captures);

}  // namespace weft

#endif  // WEFT_REPORT_LEAKS_H_
