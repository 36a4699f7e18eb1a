#ifndef WEFT_CLI_REPORT_DIFF_COMMAND_H_
#define WEFT_CLI_REPORT_DIFF_COMMAND_H_

#include <string>

#include "absl/status/status.h"

namespace weft {

struct DiffOptions {
  std::string before;  // Each is a folder of captures, one capture, or a heap dump.
  std::string after;
  std::string format;  // Empty: by the extension of `output`, or text.
  std::string output;  // Empty: stdout.
  bool all = false;
};

// Does `weft diff`.
absl::Status RunDiff(const DiffOptions& options);

}  // namespace weft

#endif  // WEFT_CLI_REPORT_DIFF_COMMAND_H_
