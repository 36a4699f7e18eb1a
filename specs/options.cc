#include "specs/options.h"

#include <filesystem>

#include "absl/strings/ascii.h"
#include "classfile/status_macros.h"
#include "specs/glob.h"
#include "specs/messages.h"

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

}  // namespace

bool IsRepeatable(std::string_view name) {
  return name == "spec" || name == "include" || name == "exclude";
}

absl::Status SetOption(std::string_view name, std::string_view value, Options& options) {
  if (value.empty()) return absl::InvalidArgumentError("the value is empty");
  if (name == "include") return AddGlob(value, options.include);
  if (name == "exclude") return AddGlob(value, options.exclude);
  if (name == "track") return SetMode(kTrackNames, value, options.track);
  if (name == "indirect") return SetMode(kIndirectNames, value, options.indirect);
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
  for (std::string& spec : options.specs) resolve(spec);
  if (options.sites) resolve(*options.sites);
  if (options.out) resolve(*options.out);
}

}  // namespace weft
