#include "cli/common/run_record.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/status_macros.h"
#include "capture/file/capture_reader.h"
#include "report/merge/blind_spots.h"
#include "report/merge/merge.h"

namespace weft {
namespace {

void AddMissing(const JvmFile& pending, std::vector<std::string>& missing) {
  const std::string who = absl::StrCat("process ", pending.pid, " ");
  if (std::ranges::any_of(missing,
                          [&](const std::string& told) { return told.starts_with(who); })) {
    return;
  }
  missing.push_back(absl::StrCat(
      who,
      pending.running
          ? "is still running, and has no capture of its work yet. Let it exit, or use weft detach"
          : "left no capture of its work: it was killed, crashed, ran unwatched or could not "
            "write. Its stderr may say which"));
}

}  // namespace

absl::StatusOr<RunRecord> RunRecord::Read(const std::string& folder, const RunFiles& files,
                                          std::vector<std::string> troubles) {
  RunRecord record{.missing = std::move(troubles)};
  for (const JvmFile& file : files) {
    if (file.kind == JvmFile::Kind::kPending) {
      AddMissing(file, record.missing);
    } else {
      WEFT_ASSIGN_OR_RETURN(record.captures.emplace_back(), ReadCapture(file.path));
    }
  }
  if (!record.captures.empty()) return record;
  return absl::NotFoundError(absl::StrCat(
      "no capture in ", folder, ": ",
      record.missing.empty()
          ? "no JVM that had the agent ran code in scope or reached its exit. weft run gives it to "
            "those that see JAVA_TOOL_OPTIONS"
          : absl::StrJoin(record.missing, "\n  ")));
}

absl::StatusOr<Report> RunRecord::Merge() && {
  WEFT_ASSIGN_OR_RETURN(Report report, MergeCaptures(std::move(captures)));
  for (const std::string& why : missing) {
    report.notes.push_back(absl::StrCat("This report is incomplete: ", why, "."));
    AddBlindSpot(why, report);
  }
  return report;
}

}  // namespace weft
