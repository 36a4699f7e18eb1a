#include "cli/report/report_command.h"

#include <unistd.h>

#include <algorithm>
#include <iostream>
#include <limits>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "base/files/output.h"
#include "base/status_macros.h"
#include "cli/common/apply_metadata.h"
#include "cli/common/fail_on.h"
#include "cli/dumps/dump_series.h"
#include "cli/report/read_run.h"
#include "report/formats/formats.h"
#include "report/formats/text_report.h"
#include "report/source/source_text.h"

namespace weft {
namespace {

absl::StatusOr<size_t> RowLimit(const ReportOptions& options, const ReportFormat& format) {
  if (options.top && !format.has_row_limit) {
    return absl::InvalidArgumentError("--top is for the text report; the others have every row");
  }
  if (options.top && *options.top < 1)
    return absl::InvalidArgumentError("--top: must be 1 or more");
  return options.all ? std::numeric_limits<size_t>::max() : options.top.value_or(kDefaultTop);
}

absl::StatusOr<Report> BuildReport(const ReportOptions& options, std::vector<Capture>* captures) {
  std::optional<Metadata> metadata;
  if (!options.sites.empty()) {
    WEFT_ASSIGN_OR_RETURN(metadata, LoadSites(options.sites));
  }
  WEFT_ASSIGN_OR_RETURN(Report report,
                        IsHeapDump(options.inputs.front())
                            ? DumpSeries::ReportOn(options.inputs, options.thread_names,
                                                   metadata ? &metadata->bounds : nullptr)
                            : ReadRun(options.inputs.front(), options.output, captures));
  if (metadata) ApplyMetadata(*metadata, report);
  if (!options.sources.empty()) WEFT_RETURN_IF_ERROR(AddSourceText(options.sources, report));
  return report;
}

absl::Status CheckOptions(const ReportOptions& options, const ReportFormat& format) {
  if (options.inputs.empty()) {
    return absl::InvalidArgumentError(
        "report needs a folder or a heap dump, as in: weft report weft-out");
  }
  const auto other = std::ranges::find_if_not(options.inputs, IsHeapDump);
  if (other != options.inputs.end() && options.inputs.size() > 1) {
    return absl::InvalidArgumentError(absl::StrCat(
        *other,
        " is not a heap dump, and only heap dumps can be given together. The program's "
        "jars go after --sites"));
  }
  if (other != options.inputs.end() && options.thread_names)
    return absl::InvalidArgumentError("--thread-names is for a heap dump");
  if (other == options.inputs.end() && format.from_captures)
    return absl::InvalidArgumentError(
        absl::StrCat("the ", format.name, " format is of a run's captures, not of heap dumps"));
  if (other == options.inputs.end())
    WEFT_RETURN_IF_ERROR(CheckNotAnInput(options.output, options.inputs));
  WEFT_RETURN_IF_ERROR(CheckNotAnInput(options.output, options.sites));
  WEFT_RETURN_IF_ERROR(CheckNotAnInput(options.output, options.sources));
  if (format.is_binary && options.output.empty() && isatty(STDOUT_FILENO) != 0) {
    return absl::InvalidArgumentError(absl::StrCat(
        "the ", format.name, " format is not text; write it with -o heap.", format.name));
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<int> RunReport(const ReportOptions& options) {
  WEFT_ASSIGN_OR_RETURN(const ReportFormat format,
                        ChooseReportFormat(options.format, options.output));
  WEFT_RETURN_IF_ERROR(CheckOptions(options, format));
  WEFT_ASSIGN_OR_RETURN(const size_t limit, RowLimit(options, format));
  WEFT_ASSIGN_OR_RETURN(const FailOn fail_on, FailOn::Parse(options.fail_on));
  std::vector<Capture> captures;
  WEFT_ASSIGN_OR_RETURN(const Report report,
                        BuildReport(options, format.from_captures ? &captures : nullptr));
  if (format.lacks_caveats) std::cerr << TextCaveats(report);
  const Palette palette = options.output.empty() ? Palette::For(STDOUT_FILENO) : Palette();
  WEFT_ASSIGN_OR_RETURN(const std::string output,
                        format.render({report, captures, limit, palette}));
  WEFT_RETURN_IF_ERROR(
      WriteOutput(options.output, std::cout, [&](std::ostream& out) { out << output; }));
  return fail_on.Judge(report);
}

}  // namespace weft
