#include "cli/report_command.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <iostream>
#include <limits>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "base/output.h"
#include "base/status_macros.h"
#include "cli/apply_metadata.h"
#include "cli/dumps/dump_series.h"
#include "cli/fail_on.h"
#include "cli/read_run.h"
#include "report/data_report.h"
#include "report/html/html_report.h"
#include "report/metrics/metrics.h"
#include "report/pprof_report.h"
#include "report/sarif_report.h"
#include "report/source_text.h"
#include "report/text_report.h"

namespace weft {
namespace {

enum Format : uint8_t { kText, kJson, kCsv, kHtml, kSarif, kPprof, kPrometheus };
constexpr std::array<std::string_view, 7> kFormatNames = {"text",  "json",  "csv",       "html",
                                                          "sarif", "pprof", "prometheus"};

absl::StatusOr<size_t> FormatOf(const ReportOptions& options) {
  if (options.format.empty() && options.output.ends_with(".prom")) return kPrometheus;
  return ChooseFormat(options.format, options.output, kFormatNames);
}

absl::StatusOr<size_t> RowLimit(const ReportOptions& options, size_t format) {
  if (options.top && format != kText) {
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

absl::Status CheckOptions(const ReportOptions& options, size_t format) {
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
  if (other == options.inputs.end() && format == kPrometheus)
    return absl::InvalidArgumentError("metrics are of a run's captures, not of heap dumps");
  if (other == options.inputs.end())
    WEFT_RETURN_IF_ERROR(CheckNotAnInput(options.output, options.inputs));
  WEFT_RETURN_IF_ERROR(CheckNotAnInput(options.output, options.sites));
  WEFT_RETURN_IF_ERROR(CheckNotAnInput(options.output, options.sources));
  if (format == kPprof && options.output.empty() && isatty(STDOUT_FILENO) != 0) {
    return absl::InvalidArgumentError("a pprof profile is not text; write it with -o heap.pprof");
  }
  return absl::OkStatus();
}

absl::StatusOr<std::string> Render(const Report& report, size_t format, size_t limit,
                                   Palette palette) {
  if (format == kJson) return JsonReport(report);
  if (format == kCsv) return CsvReport(report);
  if (format == kHtml) return HtmlReport(report);
  if (format == kSarif) return SarifReport(report);
  if (format == kPprof) return PprofReport(report);
  return TextReport(report, limit, palette);
}

}  // namespace

absl::StatusOr<int> RunReport(const ReportOptions& options) {
  WEFT_ASSIGN_OR_RETURN(const size_t format, FormatOf(options));
  WEFT_RETURN_IF_ERROR(CheckOptions(options, format));
  WEFT_ASSIGN_OR_RETURN(const size_t limit, RowLimit(options, format));
  WEFT_ASSIGN_OR_RETURN(const FailOn fail_on, FailOn::Parse(options.fail_on));
  // A report has one verdict for a leak that several JVMs share, but each has its own metrics.
  std::vector<Capture> captures;
  WEFT_ASSIGN_OR_RETURN(const Report report,
                        BuildReport(options, format == kPrometheus ? &captures : nullptr));
  if (format == kCsv || format == kPprof || format == kPrometheus) std::cerr << TextCaveats(report);
  const Palette palette = options.output.empty() ? Palette::For(STDOUT_FILENO) : Palette();
  WEFT_ASSIGN_OR_RETURN(const std::string output, format == kPrometheus
                                                      ? PrometheusText(captures)
                                                      : Render(report, format, limit, palette));
  WEFT_RETURN_IF_ERROR(
      WriteOutput(options.output, std::cout, [&](std::ostream& out) { out << output; }));
  return fail_on.Judge(report);
}

}  // namespace weft
