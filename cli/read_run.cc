#include "cli/read_run.h"

#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "base/files.h"
#include "base/output.h"
#include "base/status_macros.h"
#include "capture/capture_reader.h"
#include "report/merge.h"

namespace weft {

absl::StatusOr<Report> ReadRun(const std::string& input, const std::string& output) {
  std::vector<std::string> files = {input};
  if (IsFolder(input)) {
    WEFT_ASSIGN_OR_RETURN(files, ListCaptures(input));
  }
  if (files.empty())
    return absl::NotFoundError(
        absl::StrCat("no capture in ", input, ": weft run writes them as capture-PID-START.json"));
  WEFT_RETURN_IF_ERROR(CheckNotAnInput(output, files));
  std::vector<Capture> captures;
  for (const std::string& file : files) {
    WEFT_ASSIGN_OR_RETURN(captures.emplace_back(), ReadCapture(file));
  }
  return MergeCaptures(std::move(captures));
}

}  // namespace weft
