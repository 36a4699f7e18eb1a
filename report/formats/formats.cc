#include "report/formats/formats.h"

#include "base/files/output.h"
#include "base/status_macros.h"
#include "report/formats/data_report.h"
#include "report/formats/pprof_report.h"
#include "report/formats/sarif_report.h"
#include "report/formats/text_report.h"
#include "report/html/html_report.h"
#include "report/metrics/metrics.h"

namespace weft {
namespace {

using Rendered = absl::StatusOr<std::string>;
using Input = ReportFormat::Input;

template <auto kRender>
Rendered OfReport(const Input& input) {
  return kRender(input.report);
}

Rendered Text(const Input& input) { return TextReport(input.report, input.rows, input.palette); }
Rendered Sarif(const Input& input) { return SarifReport(input.report); }
Rendered Prometheus(const Input& input) { return PrometheusText(input.captures); }

// The command, its help and the shell's completion all read this list.
constexpr ReportFormat kFormats[] = {
    {.name = "text", .render = Text, .has_row_limit = true},
    {.name = "json", .render = OfReport<JsonReport>},
    {.name = "csv", .render = OfReport<CsvReport>, .lacks_caveats = true},
    {.name = "html", .render = OfReport<HtmlReport>},
    {.name = "sarif", .render = Sarif},
    {.name = "pprof", .render = OfReport<PprofReport>, .is_binary = true, .lacks_caveats = true},
    {.name = "prometheus",
     .render = Prometheus,
     .other_extension = ".prom",
     .lacks_caveats = true,
     .from_captures = true},
};

}  // namespace

std::vector<std::string_view> ReportFormatNames() {
  std::vector<std::string_view> names;
  for (const ReportFormat& format : kFormats) names.push_back(format.name);
  return names;
}

absl::StatusOr<ReportFormat> ChooseReportFormat(std::string_view name, const std::string& path) {
  for (const ReportFormat& format : kFormats) {
    if (name.empty() && !format.other_extension.empty() && path.ends_with(format.other_extension))
      return format;
  }
  WEFT_ASSIGN_OR_RETURN(const size_t chosen, ChooseFormat(name, path, ReportFormatNames()));
  return kFormats[chosen];
}

}  // namespace weft
