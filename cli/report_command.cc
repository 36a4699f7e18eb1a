#include "cli/report_command.h"

#include <array>
#include <cstdint>
#include <iostream>
#include <limits>
#include <string_view>
#include <utility>

#include "absl/strings/str_cat.h"
#include "analysis/metadata/metadata_json.h"
#include "classfile/status_macros.h"
#include "report/capture_reader.h"
#include "report/data_report.h"
#include "report/join.h"
#include "report/merge.h"
#include "report/source_text.h"
#include "report/text_report.h"
#include "specs/files.h"
#include "specs/output.h"

namespace weft {
namespace {

enum Format : uint8_t { kText, kJson, kCsv };
constexpr std::array<std::string_view, 3> kFormatNames = {"text", "json", "csv"};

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

}  // namespace

absl::Status RunReport(const ReportOptions& options) {
  WEFT_ASSIGN_OR_RETURN(const size_t format,
                        ChooseFormat(options.format, options.output, kFormatNames));
  WEFT_ASSIGN_OR_RETURN(const size_t limit, RowLimit(options, format));
  WEFT_ASSIGN_OR_RETURN(const std::vector<std::string> files, CaptureFiles(options.input));
  WEFT_RETURN_IF_ERROR(CheckNotAnInput(options.output, files));
  WEFT_RETURN_IF_ERROR(CheckNotAnInput(options.output, {options.sites}));
  WEFT_ASSIGN_OR_RETURN(const Report report, BuildReport(files, options));
  if (format == kCsv) std::cerr << TextCaveats(report);
  return WriteOutput(options.output, std::cout, [&](std::ostream& out) {
    if (format == kText) out << TextReport(report, limit);
    if (format == kJson) out << JsonReport(report);
    if (format == kCsv) out << CsvReport(report);
  });
}

}  // namespace weft
