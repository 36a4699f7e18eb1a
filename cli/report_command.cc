#include "cli/report_command.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <iostream>
#include <limits>
#include <string_view>
#include <utility>

#include "absl/strings/str_cat.h"
#include "analysis/metadata/escaping.h"
#include "analysis/metadata/metadata_json.h"
#include "classfile/status_macros.h"
#include "cli/fail_on.h"
#include "report/capture_reader.h"
#include "report/data_report.h"
#include "report/html/html_report.h"
#include "report/join.h"
#include "report/merge.h"
#include "report/pprof_report.h"
#include "report/sarif_report.h"
#include "report/source_text.h"
#include "report/text_report.h"
#include "report/verdict.h"
#include "specs/files.h"
#include "specs/messages.h"
#include "specs/output.h"

namespace weft {
namespace {

enum Format : uint8_t { kText, kJson, kCsv, kHtml, kSarif, kPprof };
constexpr std::array<std::string_view, 6> kFormatNames = {"text", "json",  "csv",
                                                          "html", "sarif", "pprof"};
constexpr std::array<std::string_view, 2> kFailOnNames = {"leak", "violation"};

absl::StatusOr<std::vector<std::string>> CaptureFiles(const std::string& input) {
  if (input.empty()) {
    return absl::InvalidArgumentError("report needs a folder, as in: weft report weft-out");
  }
  if (!IsFolder(input)) return std::vector{input};
  WEFT_ASSIGN_OR_RETURN(std::vector<std::string> files, ListCaptures(input));
  if (!files.empty()) return files;
  return absl::NotFoundError(
      absl::StrCat("no capture in ", input, ": weft run writes them as capture-PID-START.json"));
}

absl::StatusOr<size_t> RowLimit(const ReportOptions& options, size_t format) {
  if (options.top && format != kText) {
    return absl::InvalidArgumentError("--top is for the text report; the others have every row");
  }
  if (options.top && *options.top < 1)
    return absl::InvalidArgumentError("--top: must be 1 or more");
  return options.all ? std::numeric_limits<size_t>::max() : options.top.value_or(kDefaultTop);
}

absl::StatusOr<Report> BuildReport(const std::vector<std::string>& files,
                                   const ReportOptions& options) {
  std::vector<Capture> captures;
  for (const std::string& file : files) {
    WEFT_ASSIGN_OR_RETURN(captures.emplace_back(), ReadCapture(file));
  }
  WEFT_ASSIGN_OR_RETURN(Report report, MergeCaptures(std::move(captures)));
  if (!options.sites.empty()) {
    WEFT_ASSIGN_OR_RETURN(const Metadata metadata, ReadMetadata(options.sites));
    JoinMetadata(metadata, report);
  }
  if (!options.sources.empty()) WEFT_RETURN_IF_ERROR(AddSourceText(options.sources, report));
  return report;
}

absl::Status CheckOptions(const ReportOptions& options, size_t format) {
  for (const std::string& word : options.fail_on) {
    if (std::ranges::count(kFailOnNames, word) > 0) continue;
    return At("--fail-on", UnknownWordError("value", word, kFailOnNames));
  }
  if (format == kPprof && options.output.empty() && isatty(STDOUT_FILENO) != 0) {
    return absl::InvalidArgumentError("a pprof profile is not text; write it with -o heap.pprof");
  }
  return absl::OkStatus();
}

absl::StatusOr<std::string> Render(const Report& report, size_t format, size_t limit) {
  if (format == kJson) return JsonReport(report);
  if (format == kCsv) return CsvReport(report);
  if (format == kHtml) return HtmlReport(report);
  if (format == kSarif) return SarifReport(report);
  if (format == kPprof) return PprofReport(report);
  return TextReport(report, limit);
}

bool FailsOnLeak(const Report& report) {
  if (!report.judged || !report.leaks.empty()) {
    std::cerr << "weft: --fail-on leak: " << Printable(OverallVerdict(report)) << "\n";
  }
  return !report.leaks.empty();
}

int ExitStatus(const ReportOptions& options, const Report& report) {
  const auto asked = [&](const char* word) {
    return std::ranges::count(options.fail_on, word) > 0;
  };
  const bool violates = asked("violation") && FailsOnViolation(report);
  const bool leaks = asked("leak") && FailsOnLeak(report);
  return violates || leaks ? 1 : 0;
}

}  // namespace

absl::StatusOr<int> RunReport(const ReportOptions& options) {
  WEFT_ASSIGN_OR_RETURN(const size_t format,
                        ChooseFormat(options.format, options.output, kFormatNames));
  WEFT_RETURN_IF_ERROR(CheckOptions(options, format));
  WEFT_ASSIGN_OR_RETURN(const size_t limit, RowLimit(options, format));
  WEFT_ASSIGN_OR_RETURN(const std::vector<std::string> files, CaptureFiles(options.input));
  WEFT_RETURN_IF_ERROR(CheckNotAnInput(options.output, files));
  WEFT_RETURN_IF_ERROR(CheckNotAnInput(options.output, {options.sites}));
  WEFT_ASSIGN_OR_RETURN(const Report report, BuildReport(files, options));
  if (format == kCsv || format == kPprof) std::cerr << TextCaveats(report);
  WEFT_ASSIGN_OR_RETURN(const std::string output, Render(report, format, limit));
  WEFT_RETURN_IF_ERROR(
      WriteOutput(options.output, std::cout, [&](std::ostream& out) { out << output; }));
  return ExitStatus(options, report);
}

}  // namespace weft
