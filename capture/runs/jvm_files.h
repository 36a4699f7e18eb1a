#ifndef WEFT_CAPTURE_RUNS_JVM_FILES_H_
#define WEFT_CAPTURE_RUNS_JVM_FILES_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "capture/capture.h"

// The files that JVMs leave in an out folder. Besides its capture, a JVM has an empty "pending"
// file for as long as it has run code that no capture tells of. So one that is killed, cannot be
// watched or finds the disk full is still known to have been there.
namespace weft {

struct JvmFile {
  enum class Kind : uint8_t {
    kCapture,
    kPending,
    kUnknown,  // Named like a capture, but unreadable or not as Weft wrote it.
  };

  std::string path;
  Kind kind = Kind::kCapture;
  int64_t pid = 0;
  int64_t start_ms = 0;  // Of the agent, since the Unix epoch.
  int64_t end_ms = 0;    // The last moment that the file tells of.
  bool running = false;  // Its agent is still at work, and may replace it.
  std::optional<RunTies> run;
};

// `pending-PID-START.ID.UNDER`.
std::string PendingName(int64_t pid, int64_t start_ms, const RunTies& run);

// `folder/metrics-PID-START.prom`, which a JVM keeps beside its capture while it is watched.
std::string MetricsPath(std::string_view folder, int64_t pid, int64_t start_ms);

// Reads only the start of a capture. Empty if `path` has neither kind of name.
std::optional<JvmFile> ReadJvmFile(const std::string& path);

// Those of a folder, sorted by path.
absl::StatusOr<std::vector<JvmFile>> ListJvmFiles(const std::string& folder);

}  // namespace weft

#endif  // WEFT_CAPTURE_RUNS_JVM_FILES_H_
