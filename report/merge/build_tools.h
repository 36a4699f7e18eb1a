#ifndef WEFT_REPORT_MERGE_BUILD_TOOLS_H_
#define WEFT_REPORT_MERGE_BUILD_TOOLS_H_

#include <string>
#include <vector>

#include "capture/capture.h"

namespace weft {

// Removes the JVMs of Maven, Gradle and their like that only started others, and returns a note for
// each. One stays if it ran the user's code, if `--include` chose its scope, or if all would go.
std::vector<std::string> LeaveOutBuildTools(std::vector<Capture>& captures);

}  // namespace weft

#endif  // WEFT_REPORT_MERGE_BUILD_TOOLS_H_
