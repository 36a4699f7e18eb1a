#include "agent/recording/run_member.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "base/files/atomic_file.h"
#include "capture/runs/earlier_runs.h"
#include "capture/runs/launcher.h"
#include "capture/runs/processes.h"
#include "capture/runs/trouble_line.h"

namespace weft::agent {
namespace {

RunTies ChooseTies(std::string run, bool attached) {
  return run.empty() && !attached ? TiesToLauncher() : RunTies{.id = std::move(run)};
}

// Its launcher may yet start another JVM, which must find the others here.
bool MayGoOn(const RunFiles& run) {
  return std::ranges::any_of(run,
                             [](const JvmFile& file) { return file.run && IsAlive(file.run->id); });
}

}  // namespace

RunMember::RunMember(std::string out, std::string run, bool attached)
    : out_(std::move(out)),
      start_ms_(absl::ToUnixMillis(absl::Now())),
      ties_(ChooseTies(std::move(run), attached)),
      pending_(absl::StrCat(out_, "/", PendingName(getpid(), start_ms_, ties_))),
      since_ms_(start_ms_) {}

void RunMember::MarkPending() {
  const std::lock_guard lock(marking_);
  if (!may_mark()) return;
  state_ = State::kPending;
  // If this fails, so will the capture, which says why.
  CreateFolder(out_).IgnoreError();
  const int file =
      open(pending_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (file >= 0) close(file);
}

void RunMember::Settle() {
  const std::lock_guard lock(marking_);
  if (state_.exchange(State::kSettled) == State::kPending) unlink(pending_.c_str());
}

void RunMember::Fail(std::string_view what) {
  MarkPending();
  ReportTrouble(ties_.id, absl::StrCat("process ", getpid(), " ", what));
}

void RunMember::Arrive() {
  if (std::exchange(arrived_, true)) return;
  std::vector<JvmFile> files = ListJvmFiles(out_).value_or(std::vector<JvmFile>());
  for (const JvmFile& file : files) {
    if (file.running) since_ms_ = std::min(since_ms_, file.start_ms);
  }
  JvmFile& own = files.emplace_back(JvmFile{.start_ms = start_ms_, .running = true, .run = ties_});
  own.run->since_ms = since_ms_;
  std::vector<RunFiles> runs = GroupIntoRuns(std::move(files));
  runs.pop_back();  // Ours, which has no end yet.
  std::erase_if(runs, MayGoOn);
  if (runs.empty()) return;
  absl::Status moved;
  for (const RunFiles& run : runs) moved.Update(MoveToEarlierRuns(out_, run));
  const absl::StatusOr<std::string> dropped = DropOldestRuns(out_);
  notes_.push_back(moved.ok() ? absl::StrCat("Earlier runs were moved to ", out_, "/earlier.")
                              : absl::StrCat("Earlier runs: ", moved.message(), "."));
  const std::string deletions = dropped.value_or(std::string(dropped.status().message()));
  if (!deletions.empty()) notes_.push_back(absl::StrCat("Earlier runs: ", deletions, "."));
}

void RunMember::Fill(Capture& capture) const {
  capture.start_time_ms = start_ms_;
  capture.run = {ties_.id, ties_.under, since_ms_};
  capture.notes.insert(capture.notes.end(), notes_.begin(), notes_.end());
}

}  // namespace weft::agent
