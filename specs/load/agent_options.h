#ifndef WEFT_SPECS_LOAD_AGENT_OPTIONS_H_
#define WEFT_SPECS_LOAD_AGENT_OPTIONS_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "specs/config/config.h"
#include "specs/config/options.h"

namespace weft {

// Reads the text after `-agentpath:libweft.so=` or `-javaagent:weft-agent.jar=`, and every spec it
// names: `spec=FILE,out=DIR,track=exact`, or one of MemDefender's two forms. A comma within a
// value is written twice.
absl::StatusOr<Config> ConfigFromAgentOptions(std::string_view options);

// The option that only the agent has. JVMs that are given the same value are of one run.
inline constexpr std::string_view kRunOption = "run";

// Its value in `options` that `ConfigFromAgentOptions` has accepted; empty if it is not there.
std::string RunNamedIn(std::string_view options);

// The text from which `ConfigFromAgentOptions` reads back what `options` says to the agent.
std::string FormatAgentOptions(const Options& options);

}  // namespace weft

#endif  // WEFT_SPECS_LOAD_AGENT_OPTIONS_H_
