#ifndef WEFT_CLI_RUN_RUN_OPTIONS_H_
#define WEFT_CLI_RUN_RUN_OPTIONS_H_

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "specs/config/config.h"
#include "specs/config/options.h"

// The options that `run`, `attach` and `drill` share.
namespace weft {

using OptionValues = std::map<std::string_view, std::vector<std::string>>;  // By `kOptionNames`.

struct CheckedOptions {
  Options for_agent;  // With `out` and absolute paths: a JVM may run in another folder.
  Config config;      // What the agent will make of them, with the paths as the user gave them.
};

// Reads all that the agent will read, so that bad input is found before a JVM is touched.
absl::StatusOr<CheckedOptions> CheckOptions(const OptionValues& values);

}  // namespace weft

#endif  // WEFT_CLI_RUN_RUN_OPTIONS_H_
