#ifndef WEFT_CLI_COMPLETION_H_
#define WEFT_CLI_COMPLETION_H_

#include <string>
#include <vector>

namespace weft {

struct CompletedCommand {
  std::string name;
  std::vector<std::string> options;  // With their dashes.
};

// A script that teaches bash, or zsh after `bashcompinit`, to complete these commands.
std::string CompletionScript(const std::vector<CompletedCommand>& commands);

}  // namespace weft

#endif  // WEFT_CLI_COMPLETION_H_
