#include "cli/top/capture_feed.h"

#include <utility>
#include <vector>

#include "absl/strings/str_replace.h"
#include "absl/time/clock.h"
#include "base/status_macros.h"
#include "capture/file/capture_reader.h"
#include "capture/runs/jvm_files.h"
#include "capture/runs/processes.h"
#include "report/merge/merge.h"

namespace weft {

CaptureFeed::CaptureFeed(const JvmProcess& jvm, const CaptureHome& home)
    : jvm_(jvm),
      start_ms_(home.start_ms),
      seen_ms_(absl::ToUnixMillis(absl::Now())),
      sight_{.pid = jvm.pid, .folder = home.folder} {}

void CaptureFeed::Refresh() {
  // Asked first, so that the last capture of a JVM that has ended is not missed.
  const bool running = JvmIsRunning(jvm_.pid, seen_ms_);
  const absl::Status read = ReadIfNew();
  sight_.trouble = absl::Status(
      read.code(),
      absl::StrReplaceAll(read.message(), {{jvm_.Reach(sight_.folder), sight_.folder}}));
  sight_.ended = !running || (sight_.report && IsFinal(sight_.report->jvms.front().reason));
}

absl::Status CaptureFeed::ReadIfNew() {
  const absl::StatusOr<std::vector<JvmFile>> files = ListJvmFiles(jvm_.Reach(sight_.folder));
  if (absl::IsNotFound(files.status())) return absl::OkStatus();  // The first capture makes it.
  WEFT_RETURN_IF_ERROR(files.status());
  for (const JvmFile& file : *files) {
    if (file.kind == JvmFile::Kind::kPending || file.pid != jvm_.own_pid ||
        file.start_ms != start_ms_ || file.end_ms == read_end_ms_) {
      continue;
    }
    std::vector<Capture> captures(1);
    WEFT_ASSIGN_OR_RETURN(captures.front(), ReadCapture(file.path));
    WEFT_ASSIGN_OR_RETURN(sight_.report, MergeCaptures(std::move(captures)));
    read_end_ms_ = file.end_ms;
  }
  return absl::OkStatus();
}

}  // namespace weft
