#include "cli/agent_launch.h"

#include <algorithm>
#include <filesystem>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "specs/agent_options.h"

namespace weft {

absl::StatusOr<std::string> FindAgent(const std::string& executable) {
  namespace fs = std::filesystem;
  const fs::path prefix = fs::path(executable).parent_path().parent_path();
  const fs::path installed = prefix / "lib/weft/libweft.so";
  for (const fs::path& path : {installed, prefix / "agent/libweft.so",
                               fs::path(executable + ".runfiles/weft/agent/libweft.so")}) {
    std::error_code missing;
    if (fs::is_regular_file(path, missing)) return path.string();
  }
  return absl::NotFoundError(absl::StrCat(
      installed.string(), ": the agent is missing; keep bin/ and lib/ together, or link to weft"));
}

absl::StatusOr<std::string> JavaToolOptions(std::string_view agent, const Options& options,
                                            std::string_view existing) {
  if (absl::StrContains(agent, '=')) {
    return absl::InvalidArgumentError(absl::StrCat(
        agent, ": a JVM cannot load an agent whose path has \"=\"; install Weft elsewhere"));
  }
  return absl::StrCat(
      QuoteWord(absl::StrCat("-agentpath:", agent, "=", FormatAgentOptions(options))),
      existing.empty() ? "" : " ", existing);
}

std::string QuoteWord(std::string_view text) {
  const auto is_plain = [](char c) {
    return absl::ascii_isalnum(c) || absl::StrContains("_-+=/.,:@%", c);
  };
  if (!text.empty() && std::all_of(text.begin(), text.end(), is_plain)) return std::string(text);
  // The JVM knows no backslash, but like the shell it joins adjacent quotations.
  return absl::StrCat("'", absl::StrReplaceAll(text, {{"'", R"('"'"')"}}), "'");
}

}  // namespace weft
