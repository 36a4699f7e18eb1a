#ifndef WEFT_SPECS_CONFIG_OPTIONS_H_
#define WEFT_SPECS_CONFIG_OPTIONS_H_

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/time/time.h"
#include "specs/config/config.h"

namespace weft {

// The names that `weft run`, the agent and `[monitor]` share.
inline constexpr std::array<std::string_view, 10> kOptionNames = {
    "spec",  "sites",    "include",  "exclude",      "out",
    "track", "indirect", "interval", "on-violation", "fail-on"};

// What `spec` takes besides a path. A file or folder of the same name is written `./jdk`.
inline constexpr std::array<std::string_view, 4> kPackNames = {"jdk", "jdk-strict", "crypto",
                                                               "leaks"};

enum class OnViolation : uint8_t { kRecord, kThrow };
inline constexpr std::array<std::string_view, 2> kOnViolationNames = {"record", "throw"};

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
  std::optional<OnViolation> on_violation;
  bool fail_on_leak = false;
  bool fail_on_violation = false;

  bool operator==(const Options&) const = default;
};

// The option that a key stands for: a spec may write `fail_on`, like its other keys.
constexpr std::string_view OptionName(std::string_view key) {
  if (key == "on_violation") return "on-violation";
  return key == "fail_on" ? "fail-on" : key;
}

bool IsRepeatable(std::string_view name);
bool IsPack(std::string_view spec);

// Checks `value`, then sets or appends to the option `name`. An error names neither place nor key.
absl::Status SetOption(std::string_view name, std::string_view value, Options& options);

// Reads a time that is not negative, with its unit, in any letter case and with any spaces.
std::optional<absl::Duration> ParseTime(std::string_view text);

// Puts `folder` before each relative path.
void ResolvePaths(const std::string& folder, Options& options);

}  // namespace weft

#endif  // WEFT_SPECS_CONFIG_OPTIONS_H_
