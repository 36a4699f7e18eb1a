#ifndef WEFT_CLI_ATTACH_ATTACH_COMMAND_H_
#define WEFT_CLI_ATTACH_ATTACH_COMMAND_H_

#include <string>

#include "absl/status/status.h"
#include "cli/run/run_options.h"
#include "specs/config/attach_request.h"

namespace weft {

struct AttachOptions {
  std::string pid;
  OptionValues values;  // Only `attach` has any.
};

// Does `weft attach`, `weft dump` or `weft detach`.
absl::Status RunAttach(AttachCommand command, const AttachOptions& options);

}  // namespace weft

#endif  // WEFT_CLI_ATTACH_ATTACH_COMMAND_H_
