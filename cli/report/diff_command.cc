#include "cli/report/diff_command.h"

#include <iostream>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "base/files/output.h"
#include "base/status_macros.h"
#include "cli/dumps/dump_series.h"
#include "cli/report/read_run.h"
#include "report/diff/diff_report.h"

namespace weft {

absl::Status RunDiff(const DiffOptions& options) {
  constexpr size_t kRows = 20;
  if (options.before.empty() || options.after.empty()) {
    return absl::InvalidArgumentError(
        "diff needs two folders or two heap dumps, as in: weft diff before after");
  }
  WEFT_ASSIGN_OR_RETURN(const size_t format,
                        ChooseFormat(options.format, options.output, {"text", "json"}));
  const size_t rows = options.all ? SIZE_MAX : kRows;
  const auto write = [&](const std::string& text) {
    return WriteOutput(options.output, std::cout, [&](std::ostream& out) { out << text; });
  };
  if (IsHeapDump(options.before) || IsHeapDump(options.after)) {
    if (!IsHeapDump(options.before) || !IsHeapDump(options.after)) {
      return absl::InvalidArgumentError(
          absl::StrCat(IsHeapDump(options.before) ? options.after : options.before,
                       " is not a heap dump, and a heap dump can only be compared with another"));
    }
    WEFT_RETURN_IF_ERROR(CheckNotAnInput(options.output, {options.before, options.after}));
    WEFT_ASSIGN_OR_RETURN(const DumpDiff diff, DumpSeries::Compare(options.before, options.after));
    return write(format == 0 ? diff.Text(rows) : diff.Json());
  }
  WEFT_ASSIGN_OR_RETURN(const Report before, ReadRun(options.before, options.output));
  WEFT_ASSIGN_OR_RETURN(const Report after, ReadRun(options.after, options.output));
  WEFT_ASSIGN_OR_RETURN(const Diff diff, Compare(before, after));
  return write(format == 0 ? TextDiff(diff, rows) : JsonDiff(diff));
}

}  // namespace weft
