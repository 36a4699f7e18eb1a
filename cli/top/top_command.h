#ifndef WEFT_CLI_TOP_TOP_COMMAND_H_
#define WEFT_CLI_TOP_TOP_COMMAND_H_

#include <string>

#include "absl/status/status.h"

namespace weft {

// Does `weft top`. It only reads the captures that the JVM's agent saves anyway.
absl::Status RunTop(const std::string& pid);

}  // namespace weft

#endif  // WEFT_CLI_TOP_TOP_COMMAND_H_
