#include "cli/run/out_folder.h"

#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "base/files/atomic_file.h"
#include "base/files/messages.h"
#include "base/status_macros.h"
#include "capture/runs/earlier_runs.h"
#include "cli/common/agent_launch.h"
#include "cli/common/complain.h"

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
  WEFT_ASSIGN_OR_RETURN(folder.earlier_, ListJvmFiles(path));
  for (const JvmFile& file : folder.earlier_) {
    if (file.kind == JvmFile::Kind::kUnknown) {
      return absl::FailedPreconditionError(absl::StrCat(
          file.path,
          ": has a capture's name but is not one as Weft wrote it; move it, or change --out"));
    }
  }
  folder.troubles_ = std::make_unique<TroubleLine>(OwnRunId());
  return folder;
}

absl::Status OutFolder::SetAsideEarlierCaptures() const {
  absl::Status status;
  for (const RunFiles& run : GroupIntoRuns(earlier_)) status.Update(MoveToEarlierRuns(path_, run));
  const absl::StatusOr<std::string> dropped = DropOldestRuns(path_);
  if (dropped.ok() && !dropped->empty()) Tell(*dropped);
  status.Update(dropped.status());
  return status;
}

absl::StatusOr<RunRecord> OutFolder::Collect() const {
  absl::StatusOr<std::vector<JvmFile>> files = ListJvmFiles(path_);
  std::vector<std::string> troubles = troubles_->Receive();
  if (!files.ok()) {
    if (troubles.empty()) return files.status();
    files.emplace();
  }
  const std::string id = OwnRunId();
  RunFiles ours;
  RunFiles older;
  for (JvmFile& file : *files) {
    // The clock may have been set back since.
    const bool is_ours = (file.run && file.run->id == id) || file.start_ms >= claimed_ms_ ||
                         file.kind == JvmFile::Kind::kUnknown;
    if (is_ours && std::ranges::count(earlier_, file.path, &JvmFile::path) == 0) {
      ours.push_back(std::move(file));
      continue;
    }
    if (file.running) {
      Tell(absl::StrCat(file.path, ": this JVM of an earlier run is still running, so its file ",
                        "stays. It is left out here, but weft report ", path_, " includes it"));
    }
    older.push_back(std::move(file));
  }
  Complain(MoveToEarlierRuns(path_, older));
  return RunRecord::Read(path_, ours, std::move(troubles));
}

}  // namespace weft
