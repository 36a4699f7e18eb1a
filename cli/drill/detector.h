#ifndef WEFT_CLI_DRILL_DETECTOR_H_
#define WEFT_CLI_DRILL_DETECTOR_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "capture/capture.h"
#include "cli/drill/score.h"
#include "report/report.h"

namespace weft::drill {

// The variable that names a folder, new for each run, to both the program and the detector.
inline constexpr std::string_view kFolderVariable = "WEFT_DRILL_DIR";

// The place of each of Weft's own verdicts.
std::vector<Accused> OwnSuspects(const Report& report);

// Runs the shell command `detector` and reads its stdout. Before that, copies of `captures` go to
// `folder`/captures, without the ground truth and without Weft's own verdicts.
absl::StatusOr<std::vector<Accused>> AskDetector(const std::string& detector,
                                                 const std::string& folder,
                                                 std::vector<Capture> captures);

}  // namespace weft::drill

#endif  // WEFT_CLI_DRILL_DETECTOR_H_
