#ifndef WEFT_CLI_COMMON_RUN_RECORD_H_
#define WEFT_CLI_COMMON_RUN_RECORD_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "capture/capture.h"
#include "capture/runs/runs.h"
#include "report/report.h"

namespace weft {

// What the JVMs of one run left.
struct RunRecord {
  // `troubles` are what JVMs told `weft run`. Fails if a capture cannot be read, or with "not
  // found" and the reason if there is none.
  static absl::StatusOr<RunRecord> Read(const std::string& folder, const RunFiles& files,
                                        std::vector<std::string> troubles = {});

  // The captures merged. Each missing JVM is a note, and a blind spot.
  absl::StatusOr<Report> Merge() &&;

  std::vector<Capture> captures;
  std::vector<std::string> missing;  // For each JVM whose capture is lacking, why.
};

}  // namespace weft

#endif  // WEFT_CLI_COMMON_RUN_RECORD_H_
