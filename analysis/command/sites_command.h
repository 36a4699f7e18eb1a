#ifndef WEFT_ANALYSIS_COMMAND_SITES_COMMAND_H_
#define WEFT_ANALYSIS_COMMAND_SITES_COMMAND_H_

#include <iostream>
#include <string>
#include <vector>

#include "absl/status/status.h"

namespace CLI {
class App;
}  // namespace CLI

namespace weft {

struct SitesOptions {
  std::vector<std::string> inputs;
  std::vector<std::string> sources;
  std::vector<std::string> specs;
  std::string classpath;  // What Java sources depend on.
  std::string format;     // Empty: by the extension of `output`, or text.
  std::string output;     // Empty: `out`.
};

// Declares the arguments of `weft sites`, which parsing then stores in `options`.
void AddSitesOptions(CLI::App& app, SitesOptions& options);

// Does `weft sites`. What was left out is said on `err`; an error is returned, not printed.
// It leaves its memory for the end of the process to free.
absl::Status RunSites(const SitesOptions& options, std::ostream& out = std::cout,
                      std::ostream& err = std::cerr);

}  // namespace weft

#endif  // WEFT_ANALYSIS_COMMAND_SITES_COMMAND_H_
