#ifndef WEFT_CLI_CHECK_CHECK_COMMAND_H_
#define WEFT_CLI_CHECK_CHECK_COMMAND_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace weft {

struct CheckCommandOptions {
  std::vector<std::string> inputs;
  std::string classpath;
  std::vector<std::string> specs;  // Empty: the packs `jdk` and `crypto`.
  std::vector<std::string> sources;
  std::vector<std::string> suppress;
  std::string baseline;
  std::string format;  // Empty: by the extension of `output`, or text.
  std::string output;  // Empty: stdout.
  bool all = false;
  std::vector<std::string> fail_on;
};

// Does `weft check`, and returns its exit status: with `fail_on`, 1 for a finding, or else 2 if
// not everything could be checked; otherwise 0.
absl::StatusOr<int> RunCheck(const CheckCommandOptions& options);

}  // namespace weft

#endif  // WEFT_CLI_CHECK_CHECK_COMMAND_H_
