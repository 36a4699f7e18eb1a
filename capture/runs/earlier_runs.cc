#include "capture/runs/earlier_runs.h"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <map>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "absl/time/time.h"
#include "base/files/atomic_file.h"
#include "base/files/files.h"
#include "base/files/messages.h"
#include "base/status_macros.h"
#include "capture/file/capture_file.h"

namespace weft {
namespace {

// In UTC, so that names sort by time all year. No colons, which some file systems refuse.
constexpr char kRunNameFormat[] = "%Y-%m-%dT%H-%M-%E3SZ";
// After a capture's name, an empty file that keeps its place in its run's folder.
constexpr std::string_view kPlaceholderSuffix = ".running";
// What a pending file counts as. It is empty, but its run has a folder.
constexpr int64_t kPendingBytes = 4096;

struct EarlierRun {
  std::string folder;
  std::vector<std::string> captures;  // And pending files.
  std::vector<std::string> placeholders;
  int64_t bytes = 0;
};

std::string LastPart(std::string_view path) {
  return std::string(path.substr(path.rfind('/') + 1));
}

std::string EarlierFolder(const std::string& out) { return std::filesystem::path(out) / "earlier"; }

// The oldest first. A folder that the user has renamed is no longer among them.
absl::StatusOr<std::vector<EarlierRun>> ListEarlierRuns(const std::string& out) {
  std::vector<EarlierRun> runs;
  if (!IsFolder(EarlierFolder(out))) return runs;
  WEFT_ASSIGN_OR_RETURN(const std::vector<std::string> folders, ListFolder(EarlierFolder(out)));
  for (const std::string& folder : folders) {
    absl::Time start;
    std::error_code error;
    if (!absl::ParseTime(kRunNameFormat, LastPart(folder), &start, nullptr) ||
        !std::filesystem::is_directory(std::filesystem::symlink_status(folder, error))) {
      continue;
    }
    EarlierRun& run = runs.emplace_back(EarlierRun{folder});
    // Another user's run cannot be read, and is not ours to count or delete.
    for (const std::string& file : ListFolder(folder).value_or(std::vector<std::string>())) {
      std::string_view name = file;
      const bool is_placeholder = absl::ConsumeSuffix(&name, kPlaceholderSuffix);
      const bool is_pending = !HasCaptureName(name);
      if (is_pending && !ReadJvmFile(file)) continue;
      (is_placeholder ? run.placeholders : run.captures).push_back(file);
      const uintmax_t bytes = std::filesystem::file_size(file, error);
      if (!error) run.bytes += is_pending ? kPendingBytes : static_cast<int64_t>(bytes);
    }
  }
  return runs;
}

absl::Status MoveCapture(const JvmFile& file, const std::string& folder) {
  if (file.running && file.kind == JvmFile::Kind::kPending) return absl::OkStatus();
  const std::string& capture = file.path;
  // The command may have cleaned up already.
  if (access(capture.c_str(), F_OK) != 0 && errno == ENOENT) return absl::OkStatus();
  WEFT_RETURN_IF_ERROR(CreateFolder(std::filesystem::path(folder).parent_path()));
  WEFT_RETURN_IF_ERROR(CreateFolder(folder));
  const std::string target = absl::StrCat(folder, "/", LastPart(capture));
  const std::string placeholder = absl::StrCat(target, kPlaceholderSuffix);
  if (file.running) return WriteFileAtomically(placeholder, "");
  // Another JVM of this run may have been quicker.
  if (std::rename(capture.c_str(), target.c_str()) != 0 && errno != ENOENT) {
    return FileError(capture, errno);
  }
  unlink(placeholder.c_str());
  return absl::OkStatus();
}

absl::Status DeleteRun(const EarlierRun& run) {
  for (const std::string& file : run.captures) {
    if (HasCaptureName(file) && !IsOwnCapture(file)) continue;
    if (unlink(file.c_str()) != 0 && errno != ENOENT) return FileError(file, errno);
  }
  for (const std::string& file : run.placeholders) unlink(file.c_str());
  rmdir(run.folder.c_str());  // Fails if the user keeps something in it.
  return absl::OkStatus();
}

}  // namespace

absl::Status MoveToEarlierRuns(const std::string& out, const RunFiles& files) {
  if (files.empty()) return absl::OkStatus();
  WEFT_ASSIGN_OR_RETURN(const std::vector<EarlierRun> runs, ListEarlierRuns(out));
  std::map<std::string, std::string> awaited;  // Folders, by their placeholders' names.
  for (const EarlierRun& run : runs) {
    for (const std::string& file : run.placeholders) awaited[LastPart(file)] = run.folder;
  }
  const auto find_folder = [&](const JvmFile& file) {
    return awaited.find(absl::StrCat(LastPart(file.path), kPlaceholderSuffix));
  };
  absl::Time start = absl::InfiniteFuture();
  for (const JvmFile& file : files) {
    if (find_folder(file) == awaited.end())
      start = std::min(start, absl::FromUnixMillis(file.start_ms));
  }
  const std::string folder = absl::StrCat(
      EarlierFolder(out), "/", absl::FormatTime(kRunNameFormat, start, absl::UTCTimeZone()));
  absl::Status status;
  for (const JvmFile& file : files) {
    if (!file.running) unlink(MetricsPath(out, file.pid, file.start_ms).c_str());
    const auto own = find_folder(file);
    status.Update(MoveCapture(file, own == awaited.end() ? folder : own->second));
  }
  return At("cannot move an earlier run's capture", status);
}

absl::StatusOr<std::string> DropOldestRuns(const std::string& out) {
  WEFT_ASSIGN_OR_RETURN(std::vector<EarlierRun> runs, ListEarlierRuns(out));
  int64_t bytes = 0;
  for (const EarlierRun& run : runs) bytes += run.bytes;
  std::erase_if(runs, [](const EarlierRun& run) { return run.captures.empty(); });
  size_t dropped = 0;
  for (; dropped + 1 < runs.size() && bytes > kMostEarlierBytes; ++dropped) {
    WEFT_RETURN_IF_ERROR(At("cannot delete an earlier run's capture", DeleteRun(runs[dropped])));
    bytes -= runs[dropped].bytes;
  }
  if (dropped == 0) return "";
  return absl::StrCat(EarlierFolder(out), " was over its limit of ", kMostEarlierBytes >> 20,
                      " MiB; deleted the oldest ", dropped, dropped == 1 ? " run" : " runs",
                      ", up to ", LastPart(runs[dropped - 1].folder));
}

}  // namespace weft
