#ifndef WEFT_SPECS_OPTIONS_H_
#define WEFT_SPECS_OPTIONS_H_

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "specs/config.h"

namespace weft {

// The names that `weft run`, the agent and `[monitor]` share.
inline constexpr std::array<std::string_view, 7> kOptionNames = {
    "spec", "sites", "include", "exclude", "out", "track", "indirect"};

// What one command line or one `[monitor]` table says. What it leaves unsaid is empty.
struct Options {
  std::vector<std::string> specs;
  std::optional<std::string> sites;
  std::vector<std::string> include;
  std::vector<std::string> exclude;
  std::optional<std::string> out;
  std::optional<Track> track;
  std::optional<Indirect> indirect;

  bool operator==(const Options&) const = default;
};

bool IsRepeatable(std::string_view name);

// Checks `value`, then sets or appends to the option `name`. An error names neither place nor key.
absl::Status SetOption(std::string_view name, std::string_view value, Options& options);

// Puts `folder` before each relative path.
void ResolvePaths(const std::string& folder, Options& options);

}  // namespace weft

#endif  // WEFT_SPECS_OPTIONS_H_
