#ifndef WEFT_CLI_COMMON_AGENT_LAUNCH_H_
#define WEFT_CLI_COMMON_AGENT_LAUNCH_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "specs/config/options.h"

namespace weft {

// The path of libweft.so, for a `weft` in an installation or in Bazel's tree.
absl::StatusOr<std::string> FindAgent();

// What ties together the JVMs that this process starts.
std::string OwnRunId();

inline constexpr char kJavaToolOptions[] = "JAVA_TOOL_OPTIONS";

// The entry of an environment, `JAVA_TOOL_OPTIONS=...`, that loads the agent and then does what our
// own value does. Ours comes first so that it sees each class before another agent changes it.
absl::StatusOr<std::string> AgentVariable(const Options& options);

// `text` as one word, for a POSIX shell or for the JVM's reader of JAVA_TOOL_OPTIONS.
std::string QuoteWord(std::string_view text);

}  // namespace weft

#endif  // WEFT_CLI_COMMON_AGENT_LAUNCH_H_
