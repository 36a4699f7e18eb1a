#include "cli/run_command.h"

#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <iostream>
#include <utility>

#include "absl/strings/str_cat.h"
#include "analysis/metadata/escaping.h"
#include "analysis/metadata/metadata_json.h"
#include "classfile/status_macros.h"
#include "cli/agent_launch.h"
#include "cli/complain.h"
#include "cli/out_folder.h"
#include "cli/process.h"
#include "report/figures.h"
#include "report/merge.h"
#include "report/text_report.h"
#include "specs/load_config.h"
#include "specs/messages.h"
#include "specs/scope.h"

namespace weft {
namespace {

constexpr char kVariable[] = "JAVA_TOOL_OPTIONS";

absl::StatusOr<Options> ReadOptions(const RunOptions& run) {
  Options options;
  for (const auto& [name, values] : run.values) {
    for (const std::string& value : values) {
      WEFT_RETURN_IF_ERROR(At(absl::StrCat("--", name), SetOption(name, value, options)));
    }
  }
  return options;
}

// Reads all that the agent will read, so that bad input is found before the program starts.
absl::StatusOr<Config> CheckedConfig(const Options& options) {
  WEFT_ASSIGN_OR_RETURN(Config config, LoadConfig(options));
  WEFT_RETURN_IF_ERROR(Scope::Create(config).status());
  if (!config.sites.empty()) WEFT_RETURN_IF_ERROR(ReadMetadata(config.sites).status());
  return config;
}

absl::Status ExportAgent(Options options, const Config& config) {
  options.out = config.out;
  // The command may start its JVMs in other folders.
  ResolvePaths(std::filesystem::current_path(), options);
  WEFT_ASSIGN_OR_RETURN(const std::string agent,
                        FindAgent(std::filesystem::read_symlink("/proc/self/exe")));
  const char* existing = std::getenv(kVariable);
  WEFT_ASSIGN_OR_RETURN(const std::string value,
                        JavaToolOptions(agent, options, existing == nullptr ? "" : existing));
  constexpr size_t kJdk8Buffer = 1024;
  if (value.size() >= kJdk8Buffer) {
    std::cerr << "weft: " << kVariable << " is now " << value.size()
              << " bytes long, which JDK 8 ignores; a --spec file can hold the options\n";
  }
  return setenv(kVariable, value.c_str(), 1) == 0 ? absl::OkStatus() : FileError(kVariable, errno);
}

absl::Status Summarise(const OutFolder& folder, const Config& config) {
  WEFT_ASSIGN_OR_RETURN(std::vector<Capture> captures, folder.Collect());
  if (captures.empty()) {
    return absl::NotFoundError(
        absl::StrCat("no capture in ", config.out, ": the command started no JVM that saw ",
                     kVariable, ", or the JVM failed to start, was killed or is still running"));
  }
  WEFT_ASSIGN_OR_RETURN(const Report report, MergeCaptures(std::move(captures)));
  std::string next = absl::StrCat("weft report ", QuoteWord(config.out));
  if (!config.sites.empty()) absl::StrAppend(&next, " --sites ", QuoteWord(config.sites));
  std::cerr << "\nweft: captured " << Counted(std::ssize(report.jvms), "JVM") << "\n"
            << TextSummary(report) << "Next: " << Printable(next) << "\n";
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<int> RunProgram(const RunOptions& options) {
  if (options.command.empty()) {
    return absl::InvalidArgumentError(
        "run needs a command after --, as in: weft run -- java -jar app.jar");
  }
  WEFT_ASSIGN_OR_RETURN(const Options given, ReadOptions(options));
  WEFT_ASSIGN_OR_RETURN(const Config config, CheckedConfig(given));
  WEFT_RETURN_IF_ERROR(ExportAgent(given, config));
  WEFT_ASSIGN_OR_RETURN(const OutFolder folder, OutFolder::Claim(config.out));
  WEFT_ASSIGN_OR_RETURN(const Child child, Child::Start(options.command));

  // From here on nothing may change the exit status, not even a closed stderr.
  std::signal(SIGPIPE, SIG_IGN);
  Complain(folder.RemoveEarlierCaptures());
  const int status = child.Wait();
  Complain(Summarise(folder, config));
  return status;
}

}  // namespace weft
