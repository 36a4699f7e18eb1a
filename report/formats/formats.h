#ifndef WEFT_REPORT_FORMATS_FORMATS_H_
#define WEFT_REPORT_FORMATS_FORMATS_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "report/report.h"
#include "report/words/colour.h"

namespace weft {

struct ReportFormat {
  struct Input {
    const Report& report;
    const std::vector<Capture>& captures;  // Empty unless `from_captures`.
    size_t rows;                           // Of each list, if `has_row_limit`.
    Palette palette;
  };

  std::string_view name;  // For `--format`, and as the extension of a file.
  absl::StatusOr<std::string> (*render)(const Input&);
  std::string_view other_extension;
  bool has_row_limit = false;
  bool is_binary = false;
  // If it has no place to say what was skipped or estimated, that goes to standard error.
  bool lacks_caveats = false;
  // It shows each JVM apart, where a report has one verdict for a leak that several share.
  bool from_captures = false;
};

// The first is the default.
std::vector<std::string_view> ReportFormatNames();

// By its name or, if that is empty, by the extension of `path`.
absl::StatusOr<ReportFormat> ChooseReportFormat(std::string_view name, const std::string& path);

}  // namespace weft

#endif  // WEFT_REPORT_FORMATS_FORMATS_H_
