#ifndef WEFT_CAPTURE_RUNS_EARLIER_RUNS_H_
#define WEFT_CAPTURE_RUNS_EARLIER_RUNS_H_

#include <cstdint>
#include <string>

#include "absl/status/statusor.h"
#include "capture/runs/runs.h"

// The captures of earlier runs, which an out folder keeps in `earlier/START/`.
namespace weft {

inline constexpr int64_t kMostEarlierBytes = int64_t{256} << 20;

// Moves `files`, which are one run's and lie in `out`, to that run's folder. The capture of a JVM
// that is still running stays, and joins its own run when it is passed again after the JVM's end.
// The metrics that a killed JVM has left are deleted.
absl::Status MoveToEarlierRuns(const std::string& out, const RunFiles& files);

// Deletes the oldest runs' captures until `kMostEarlierBytes` are left. Returns what to tell the
// user, or nothing if none was deleted. The latest run stays whatever its size, and so does any
// file that Weft did not write.
absl::StatusOr<std::string> DropOldestRuns(const std::string& out);

}  // namespace weft

#endif  // WEFT_CAPTURE_RUNS_EARLIER_RUNS_H_
