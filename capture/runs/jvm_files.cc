#include "capture/runs/jvm_files.h"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/files/files.h"
#include "base/status_macros.h"
#include "capture/file/capture_file.h"
#include "capture/runs/processes.h"

namespace weft {
namespace {

constexpr std::string_view kPendingPrefix = "pending-";
constexpr size_t kHeadBytes = 8192;

// The plain value that follows `key` in text that `CaptureJson` wrote, without its quotes.
std::string_view ValueAfter(std::string_view key, std::string_view head) {
  const size_t at = head.find(absl::StrCat("\"", key, "\":"));
  if (at == head.npos) return "";
  head.remove_prefix(at + key.size() + 3);
  absl::ConsumePrefix(&head, "\"");
  return head.substr(0, head.find_first_of("\",}"));
}

// From `PID-START`.
bool ReadWriter(std::string_view text, JvmFile& file) {
  const std::pair<std::string_view, std::string_view> parts =
      absl::StrSplit(text, absl::MaxSplits('-', 1));
  return absl::SimpleAtoi(parts.first, &file.pid) && absl::SimpleAtoi(parts.second, &file.start_ms);
}

// Returns whether the capture is its agent's last.
bool ReadHead(JvmFile& file) {
  const std::string head = ReadFileStart(file.path, kHeadBytes).value_or("");
  int64_t uptime_ms = 0;
  if (absl::SimpleAtoi(ValueAfter("uptime_ms", head), &uptime_ms)) {
    file.end_ms += std::clamp<int64_t>(uptime_ms, 0, INT64_MAX - std::max<int64_t>(file.end_ms, 0));
  }
  RunTies run{std::string(ValueAfter("id", head)), std::string(ValueAfter("under", head))};
  if (absl::SimpleAtoi(ValueAfter("since_ms", head), &run.since_ms)) file.run = std::move(run);
  return IsFinal(ValueAfter("reason", head));
}

}  // namespace

std::string PendingName(int64_t pid, int64_t start_ms, const RunTies& run) {
  return absl::StrCat(kPendingPrefix, pid, "-", start_ms, ".", run.id, ".", run.under);
}

std::string MetricsPath(std::string_view folder, int64_t pid, int64_t start_ms) {
  return absl::StrCat(absl::StripSuffix(folder, "/"), "/metrics-", pid, "-", start_ms, ".prom");
}

std::optional<JvmFile> ReadJvmFile(const std::string& path) {
  std::string_view name = std::string_view(path).substr(path.rfind('/') + 1);
  const bool pending = absl::ConsumePrefix(&name, kPendingPrefix);
  if (!pending && !HasCaptureName(path)) return std::nullopt;
  const std::vector<std::string> parts = absl::StrSplit(absl::StripPrefix(name, "capture-"), '.');
  JvmFile file{.path = path, .kind = pending ? JvmFile::Kind::kPending : JvmFile::Kind::kCapture};
  const bool named = ReadWriter(parts[0], file);
  file.end_ms = file.start_ms;
  std::error_code error;
  // This fails for all but a regular file. To open a pipe would hang.
  const uintmax_t bytes = std::filesystem::file_size(path, error);
  if (pending) {
    if (!named || parts.size() != 3 || error || bytes > 0) return std::nullopt;
    file.run = RunTies{parts[1], parts[2], file.start_ms};
  } else if (error == std::errc::no_such_file_or_directory) {
    return std::nullopt;
  } else if (!named || error || !IsOwnCapture(path)) {
    file.kind = JvmFile::Kind::kUnknown;
    return file;
  }
  file.running = (pending || !ReadHead(file)) && JvmIsRunning(file.pid, file.start_ms);
  return file;
}

absl::StatusOr<std::vector<JvmFile>> ListJvmFiles(const std::string& folder) {
  WEFT_ASSIGN_OR_RETURN(const std::vector<std::string> paths, ListFolder(folder));
  std::vector<JvmFile> files;
  for (const std::string& path : paths) {
    if (std::optional<JvmFile> file = ReadJvmFile(path)) files.push_back(*std::move(file));
  }
  return files;
}

}  // namespace weft
