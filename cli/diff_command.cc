#include "cli/diff_command.h"

#include <iostream>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "base/output.h"
#include "base/status_macros.h"
#include "cli/read_run.h"
#include "report/diff_report.h"

namespace weft {

absl::Status RunDiff(const DiffOptions& options) {
  constexpr size_t kRows = 20;
  if (options.before.empty() || options.after.empty()) {
    return absl::InvalidArgumentError("diff needs two folders, as in: weft diff before after");
  }
  WEFT_ASSIGN_OR_RETURN(const size_t format,
                        ChooseFormat(options.format, options.output, {"text", "json"}));
  WEFT_ASSIGN_OR_RETURN(const Report before, ReadRun(options.before, options.output));
  WEFT_ASSIGN_OR_RETURN(const Report after, ReadRun(options.after, options.output));
  WEFT_ASSIGN_OR_RETURN(const Diff diff, Compare(before, after));
  return WriteOutput(options.output, std::cout, [&](std::ostream& out) {
    out << (format == 0 ? TextDiff(diff, options.all ? diff.grown.size() : kRows) : JsonDiff(diff));
  });
}

}  // namespace weft
