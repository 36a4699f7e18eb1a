#ifndef WEFT_CLI_DRILL_DRILL_COMMAND_H_
#define WEFT_CLI_DRILL_DRILL_COMMAND_H_

#include <string>
#include <vector>

#include "absl/status/status.h"
#include "cli/drill/plan.h"
#include "cli/run/run_command.h"

namespace weft::drill {

struct DrillOptions {
  RunOptions run;
  Rules rules;  // Its resources, shape and holder come from the next three.
  std::vector<std::string> resources = {"heap"};
  std::string shape = "steady";
  std::string holder = "list";
  int clean_runs = 1;
  std::string detector;  // A shell command; empty for Weft's own.
  std::string format;    // Empty: by the extension of `output`, or text.
  std::string output;    // Empty: stdout.
};

// Does `weft drill`.
absl::Status RunDrill(const DrillOptions& options);

}  // namespace weft::drill

#endif  // WEFT_CLI_DRILL_DRILL_COMMAND_H_
