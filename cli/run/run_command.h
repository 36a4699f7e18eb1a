#ifndef WEFT_CLI_RUN_RUN_COMMAND_H_
#define WEFT_CLI_RUN_RUN_COMMAND_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "cli/run/run_options.h"

namespace weft {

struct RunOptions {
  OptionValues values;
  std::vector<std::string> command;
};

// Does `weft run`, and returns the status to end with, as `waitpid` gives it: the command's, unless
// that succeeded and `--fail-on` objects. An error means that the command was not started.
absl::StatusOr<int> RunProgram(const RunOptions& options);

}  // namespace weft

#endif  // WEFT_CLI_RUN_RUN_COMMAND_H_
