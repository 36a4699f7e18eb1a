#ifndef WEFT_CLI_REPORT_REPORT_COMMAND_H_
#define WEFT_CLI_REPORT_REPORT_COMMAND_H_

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace weft {

inline constexpr int kDefaultTop = 20;

struct ReportOptions {
  std::vector<std::string> inputs;  // A folder of captures, one capture, or heap dumps.
  std::vector<std::string> sites;   // One file of metadata, or classes.
  std::vector<std::string> sources;
  std::string format;  // Empty: by the extension of `output`, or text.
  std::string output;  // Empty: stdout.
  std::optional<int> top;
  bool all = false;
  bool thread_names = false;
  std::vector<std::string> fail_on;  // `leak` or `violation`.
};

// Does `weft report`, and returns its exit status, which is 0 unless `fail_on` objects.
absl::StatusOr<int> RunReport(const ReportOptions& options);

}  // namespace weft

#endif  // WEFT_CLI_REPORT_REPORT_COMMAND_H_
