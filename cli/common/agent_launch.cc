#include "cli/common/agent_launch.h"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <iostream>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "base/status_macros.h"
#include "capture/runs/processes.h"
#include "specs/load/agent_options.h"

namespace weft {

absl::StatusOr<std::string> FindAgent() {
  namespace fs = std::filesystem;
  const std::string executable = fs::read_symlink("/proc/self/exe");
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

std::string OwnRunId() {
  return UniqueName(FindProcess(getpid()).value_or(ProcessInfo{.pid = getpid()}));
}

absl::StatusOr<std::string> AgentVariable(const Options& options) {
  WEFT_ASSIGN_OR_RETURN(const std::string agent, FindAgent());
  if (absl::StrContains(agent, '=')) {
    return absl::InvalidArgumentError(absl::StrCat(
        agent, ": a JVM cannot load an agent whose path has \"=\"; install Weft elsewhere"));
  }
  std::string value = QuoteWord(absl::StrCat("-agentpath:", agent, "=", kRunOption, "=", OwnRunId(),
                                             ",", FormatAgentOptions(options)));
  const char* existing = std::getenv(kJavaToolOptions);
  if (existing != nullptr && *existing != '\0') absl::StrAppend(&value, " ", existing);
  constexpr size_t kJdk8Buffer = 1024;
  if (value.size() >= kJdk8Buffer) {
    std::cerr << "weft: " << kJavaToolOptions << " is now " << value.size()
              << " bytes long, which JDK 8 ignores; a --spec file can hold the options\n";
  }
  return absl::StrCat(kJavaToolOptions, "=", value);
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
