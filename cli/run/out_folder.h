#ifndef WEFT_CLI_RUN_OUT_FOLDER_H_
#define WEFT_CLI_RUN_OUT_FOLDER_H_

#include <dirent.h>

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "capture/runs/runs.h"
#include "capture/runs/trouble_line.h"
#include "cli/common/run_record.h"

namespace weft {

// The folder of one run's captures, which no other `weft run` may use while this object lives.
class OutFolder {
 public:
  // Creates the folder and changes nothing in it. Fails if it cannot be written or is in use, or
  // if some other file in it has a capture's name.
  static absl::StatusOr<OutFolder> Claim(const std::string& path);

  // Moves the captures that `Claim` found under `earlier/`, and keeps that within its limit. Call
  // it once the program has started, so that a mistyped command changes nothing.
  absl::Status SetAsideEarlierCaptures() const;

  // What the JVMs started since `Claim` left. A capture from an older JVM, such as a build daemon
  // of an earlier run, is left out, and set aside if that JVM has ended. Fails if there is none.
  absl::StatusOr<RunRecord> Collect() const;

 private:
  std::string path_;
  std::unique_ptr<DIR, int (*)(DIR*)> lock_{nullptr, &closedir};
  std::unique_ptr<TroubleLine> troubles_;
  std::vector<JvmFile> earlier_;
  int64_t claimed_ms_ = 0;
};

}  // namespace weft

#endif  // WEFT_CLI_RUN_OUT_FOLDER_H_
