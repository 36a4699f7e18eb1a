#include "cli/report/read_run.h"

#include <filesystem>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "base/files/files.h"
#include "base/files/output.h"
#include "base/status_macros.h"
#include "capture/runs/runs.h"
#include "cli/common/complain.h"
#include "cli/common/run_record.h"
#include "cli/dumps/dump_series.h"
#include "report/merge/blind_spots.h"
#include "report/words/figures.h"

namespace weft {

absl::StatusOr<Report> ReadRun(const std::string& input, const std::string& output,
                               std::vector<Capture>* captures) {
  std::vector<JvmFile> files = {{.path = input}};
  if (IsFolder(input)) {
    WEFT_ASSIGN_OR_RETURN(files, ListJvmFiles(input));
  }
  for (const JvmFile& file : files) WEFT_RETURN_IF_ERROR(CheckNotAnInput(output, {file.path}));
  const std::vector<RunFiles> runs = GroupIntoRuns(std::move(files));
  if (runs.empty()) {
    for (const std::string& file : ListFolder(input).value_or(std::vector<std::string>())) {
      if (IsHeapDump(file))
        return absl::NotFoundError(
            absl::StrCat("no capture in ", input, "; give heap dumps by name, as in ", file));
    }
    return absl::NotFoundError(
        absl::StrCat("no capture in ", input, ": weft run writes them as capture-PID-START.json"));
  }
  std::string left_out;
  if (runs.size() > 1) {
    left_out = absl::StrCat(input, " also holds ", Counted(std::ssize(runs) - 1, "earlier run"),
                            ", left out here, such as ", runs.end()[-2].front().path);
    Tell(left_out);
  }
  absl::StatusOr<RunRecord> record = RunRecord::Read(input, runs.back());
  if (!record.ok() && std::filesystem::is_fifo(input)) {
    return absl::InvalidArgumentError(
        absl::StrCat(record.status().message(),
                     ". If it is a heap dump, give the file, gzipped or not, and no pipe"));
  }
  WEFT_RETURN_IF_ERROR(record.status());
  if (captures != nullptr) *captures = record->captures;
  WEFT_ASSIGN_OR_RETURN(Report report, std::move(*record).Merge());
  // No later run has set them aside, so they may have been copied here to be checked.
  if (!left_out.empty()) AddBlindSpot(left_out + ". Give each run a folder of its own", report);
  return report;
}

}  // namespace weft
