#ifndef WEFT_SPECS_AGENT_OPTIONS_H_
#define WEFT_SPECS_AGENT_OPTIONS_H_

#include <string_view>

#include "absl/status/statusor.h"
#include "specs/config.h"

namespace weft {

// Reads the text after `-agentpath:libweft.so=` or `-javaagent:weft-agent.jar=`, and every spec it
// names: `spec=FILE,out=DIR,track=exact`, or one of MemDefender's two forms.
absl::StatusOr<Config> ConfigFromAgentOptions(std::string_view options);

}  // namespace weft

#endif  // WEFT_SPECS_AGENT_OPTIONS_H_
