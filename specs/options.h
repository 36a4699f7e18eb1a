#ifndef WEFT_SPECS_OPTIONS_H_
#define WEFT_SPECS_OPTIONS_H_

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/time/time.h"
#include "specs/config.h"

namespace weft {

// The names that `weft run`, the agent and `[monitor]` share.
inline constexpr std::array<std::string_view, 9> kOptionNames = {
    "spec", "sites", "include", "exclude", "out", "track", "indirect", "interval", "fail-on"};

// What one command line or one `[monitor]` table says. What it leaves unsaid is empty.
struct Options {
  std::vector<std::string> specs;
  std::optional<std::string> sites;
  std::vector<std::string> include;
  std::vector<std::string> exclude;
  std::optional<std::string> out;
  std::optional<Track> track;
  std::optional<Indirect> indirect;
  std::optional<absl::Duration> interval;  // Zero: no periodic captures.
  bool fail_on_leak = false;

  bool operator==(const Options&) const = default;
};

// The option that a key stands for: a spec may write `fail_on`, like its other keys.
constexpr std::string_view OptionName(std::string_view key) {
  return key == "fail_on" ? "fail-on" : key;
}

bool IsRepeatable(std::string_view name);

// Checks `value`, then sets or appends to the option `name`. An error names neither place nor key.
absl::Status SetOption(std::string_view name, std::string_view value, Options& options);

// Reads a time that is not negative, with its unit, in any letter case and with any spaces.
std::optional<absl::Duration> ParseTime(std::string_view text);

// Puts `folder` before each relative path.
void ResolvePaths(const std::string& folder, Options& options);

}  // namespace weft

#endif  // WEFT_SPECS_OPTIONS_H_
