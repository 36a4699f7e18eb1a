#include "specs/config/options.h"

#include <filesystem>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "base/files/messages.h"
#include "base/status_macros.h"
#include "specs/glob.h"

namespace weft {
namespace {

template <typename Enum, size_t N>
absl::Status SetMode(const std::array<std::string_view, N>& names, std::string_view value,
                     std::optional<Enum>& mode) {
  mode = EnumNamed<Enum>(names, absl::AsciiStrToLower(absl::StripAsciiWhitespace(value)));
  return mode ? absl::OkStatus() : UnknownWordError("mode", value, names);
}

absl::Status AddGlob(std::string_view value, std::vector<std::string>& globs) {
  value = absl::StripAsciiWhitespace(value);
  WEFT_RETURN_IF_ERROR(CheckClassGlob(value));
  globs.emplace_back(value);
  return absl::OkStatus();
}

absl::Status SetInterval(std::string_view value, std::optional<absl::Duration>& interval) {
  const bool is_off = absl::EqualsIgnoreCase(absl::StripAsciiWhitespace(value), "off");
  interval = is_off ? absl::ZeroDuration() : ParseTime(value);
  if (interval) return absl::OkStatus();
  return absl::InvalidArgumentError(
      "expected a time with its unit (ms, s, m or h), such as \"30s\", or \"off\"");
}

absl::Status AddFailure(std::string_view value, Options& options) {
  const std::string word = absl::AsciiStrToLower(absl::StripAsciiWhitespace(value));
  if (word != "leak" && word != "violation") {
    return UnknownWordError("finding", value, {"leak", "violation"});
  }
  (word == "leak" ? options.fail_on_leak : options.fail_on_violation) = true;
  return absl::OkStatus();
}

}  // namespace

std::optional<absl::Duration> ParseTime(std::string_view text) {
  absl::Duration time;
  if (!absl::ParseDuration(absl::AsciiStrToLower(absl::StrReplaceAll(text, {{" ", ""}})), &time) ||
      time < absl::ZeroDuration() || time == absl::InfiniteDuration()) {
    return std::nullopt;
  }
  return time;
}

bool IsRepeatable(std::string_view name) {
  return name == "spec" || name == "include" || name == "exclude" || name == "fail-on";
}

bool IsPack(std::string_view spec) { return EnumNamed<size_t>(kPackNames, spec).has_value(); }

absl::Status SetOption(std::string_view name, std::string_view value, Options& options) {
  if (value.empty()) return absl::InvalidArgumentError("the value is empty");
  if (name == "include") return AddGlob(value, options.include);
  if (name == "exclude") return AddGlob(value, options.exclude);
  if (name == "track") return SetMode(kTrackNames, value, options.track);
  if (name == "indirect") return SetMode(kIndirectNames, value, options.indirect);
  if (name == "interval") return SetInterval(value, options.interval);
  if (name == "on-violation") return SetMode(kOnViolationNames, value, options.on_violation);
  if (name == "fail-on") return AddFailure(value, options);
  if (name == "spec") {
    options.specs.emplace_back(value);
  } else if (name == "sites") {
    options.sites = value;
  } else if (name == "out") {
    options.out = value;
  } else {
    return UnknownWordError("option", name, kOptionNames);
  }
  return absl::OkStatus();
}

void ResolvePaths(const std::string& folder, Options& options) {
  const auto resolve = [&](std::string& path) { path = std::filesystem::path(folder) / path; };
  for (std::string& spec : options.specs) {
    if (!IsPack(spec)) resolve(spec);
  }
  if (options.sites) resolve(*options.sites);
  if (options.out) resolve(*options.out);
}

}  // namespace weft
