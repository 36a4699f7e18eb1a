#ifndef WEFT_CLI_RUN_COMMAND_H_
#define WEFT_CLI_RUN_COMMAND_H_

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace weft {

struct RunOptions {
  std::map<std::string_view, std::vector<std::string>> values;  // By the `kOptionNames`.
  std::vector<std::string> command;
};

// Does `weft run`, and returns the command's status as `waitpid` gives it. An error means that the
// command was not started.
absl::StatusOr<int> RunProgram(const RunOptions& options);

}  // namespace weft

#endif  // WEFT_CLI_RUN_COMMAND_H_
