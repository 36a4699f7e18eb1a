#include "cli/out_folder.h"

#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "base/atomic_file.h"
#include "base/messages.h"
#include "base/status_macros.h"
#include "capture/capture_file.h"
#include "capture/capture_reader.h"
#include "cli/capture_writer.h"
#include "cli/complain.h"
#include "cli/earlier_runs.h"

namespace weft {

absl::StatusOr<OutFolder> OutFolder::Claim(const std::string& path) {
  WEFT_RETURN_IF_ERROR(CreateFolder(path));
  OutFolder folder;
  folder.path_ = path;
  folder.claimed_ms_ = absl::ToUnixMillis(absl::Now());
  folder.lock_.reset(opendir(path.c_str()));
  if (folder.lock_ == nullptr || access(path.c_str(), W_OK) != 0) return FileError(path, errno);
  struct stat info {};
  if (stat(path.c_str(), &info) == 0 && (info.st_mode & (S_IWOTH | S_ISVTX)) == S_IWOTH) {
    Complain(absl::PermissionDeniedError(
        absl::StrCat(path, ": any user could replace the captures here; use chmod o-w")));
  }
  // A file system without locks fails with another error, and is used unlocked.
  if (flock(dirfd(folder.lock_.get()), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    return absl::FailedPreconditionError(
        absl::StrCat(path, ": another weft run is using this folder; give each its own --out"));
  }
  WEFT_ASSIGN_OR_RETURN(folder.earlier_, ListCaptures(path));
  for (const std::string& file : folder.earlier_) {
    if (!IsOwnCapture(file)) {
      return absl::FailedPreconditionError(absl::StrCat(
          file,
          ": has a capture's name but is not one as Weft wrote it; move it, or change --out"));
    }
  }
  return folder;
}

absl::Status OutFolder::SetAsideEarlierCaptures() const {
  absl::Status status = MoveToEarlierRuns(path_, earlier_);
  status.Update(DropOldestRuns(path_));
  return status;
}

absl::StatusOr<std::vector<Capture>> OutFolder::Collect() const {
  WEFT_ASSIGN_OR_RETURN(const std::vector<std::string> files, ListCaptures(path_));
  std::vector<Capture> captures;
  std::vector<std::string> older;
  for (const std::string& file : files) {
    if (std::ranges::count(earlier_, file) == 0) {
      WEFT_ASSIGN_OR_RETURN(Capture capture, ReadCapture(file));
      if (capture.start_time_ms >= claimed_ms_) {
        captures.push_back(std::move(capture));
        continue;
      }
    }
    older.push_back(file);
    if (WriterIsRunning(file)) {
      Tell(absl::StrCat(file, ": this JVM of an earlier run is still running, so its capture ",
                        "stays. It is left out here, but weft report ", path_, " includes it"));
    }
  }
  Complain(MoveToEarlierRuns(path_, older));
  if (!captures.empty()) return captures;
  return absl::NotFoundError(absl::StrCat(
      "no capture in ", path_, ": the command started no JVM that saw ",
      "JAVA_TOOL_OPTIONS, or the JVM failed to start, was killed or is still running"));
}

}  // namespace weft
