// The command line of `weft`, and the one file here that includes CLI11.

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdlib>
#include <exception>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "analysis/command/sites_command.h"
#include "classfile/status_macros.h"
#include "cli/complain.h"
#include "cli/process.h"
#include "cli/report_command.h"
#include "cli/run_command.h"
#include "specs/messages.h"
#include "specs/options.h"

namespace weft {
namespace {

constexpr char kVersion[] = "weft 0.1.0";
constexpr int kBadUsage = 2;

constexpr char kExamples[] = R"(Examples:
  weft sites app.jar -o sites.json          List where the program can allocate
  weft run -- java -jar app.jar             Count what it allocates, and what stays alive
  weft report weft-out --sites sites.json   Show both

weft COMMAND --help describes each command.)";

constexpr char kRunExamples[] =
    R"(The program's command follows --. Each JVM under it writes its own capture.

Examples:
  weft run -- java -jar app.jar
  weft run --track exact --include 'com.acme.**' -- mvn test
  weft run --spec leak.toml --out drill -- ./start.sh)";

constexpr char kReportExamples[] = R"(Examples:
  weft report weft-out
  weft report weft-out --sites sites.json --sources src/main/java --all
  weft report weft-out -o report.json)";

void AddRunOptions(CLI::App& app, RunOptions& options) {
  const auto add = [&](std::string_view name, const char* value, const char* help) {
    CLI::Option* option = app.add_option(absl::StrCat("--", name), options.values[name], help);
    option->type_name(value)->allow_extra_args(false);
    if (!IsRepeatable(name)) option->expected(1);
  };
  add("spec", "FILE", "A .toml or .properties file, or a folder of them");
  add("sites", "FILE", "Metadata from weft sites -o FILE.json");
  add("include", "GLOB", "Watch only these classes (default: all but the JDK's)");
  add("exclude", "GLOB", "Do not watch these classes");
  add("out", "DIR", "The folder for captures; replaces an earlier run's (default: weft-out)");
  add("track", "MODE", "off, count, adaptive (default) or exact");
  add("indirect", "MODE", "Objects made outside the scope: off, sampled (default) or exact");
  app.footer(kRunExamples);
}

void AddReportOptions(CLI::App& app, ReportOptions& options) {
  app.add_option("DIR", options.input, "The folder that weft run wrote, or one capture")
      ->type_name("");
  app.add_option("--sites", options.sites, "Metadata: adds escape facts, and sites that never ran")
      ->type_name("FILE")
      ->check([](const std::string& path) { return path.empty() ? "the value is empty" : ""; });
  app.add_option("--sources", options.sources, "A source folder or jar: adds each site's text")
      ->type_name("DIR")
      ->allow_extra_args(false);
  app.add_option("--format", options.format, "text (default), json or csv")->type_name("FORMAT");
  app.add_option("-o,--output", options.output, "Write to a file, whose extension picks the format")
      ->type_name("FILE");
  CLI::Option* all = app.add_flag("--all", options.all, "Show every row of the text report");
  app.add_option_function<int>(
         "--top", [&options](int rows) { options.top = rows; },
         absl::StrCat("Show this many rows of each list (default: ", kDefaultTop, ")"))
      ->type_name("N")
      ->excludes(all);
  app.footer(kReportExamples);
}

// Refuses the first argument that `app` did not take, with the name that it most likely misspells.
absl::Status CheckLeftovers(const CLI::App& app) {
  std::vector<std::string> leftovers = app.remaining();
  std::erase(leftovers, "--");
  if (leftovers.empty()) return absl::OkStatus();
  const std::string& word = leftovers.front();
  const bool is_option = word.starts_with('-');
  if (!is_option && app.get_parent() != nullptr) {
    return absl::InvalidArgumentError(
        absl::StrCat("unexpected argument \"", word, "\"",
                     app.get_name() == "run" ? "; put -- before the program's command" : ""));
  }
  std::vector<std::string> names;
  if (is_option) {
    for (const CLI::Option* option : app.get_options()) {
      for (const std::string& name : option->get_lnames())
        names.push_back(absl::StrCat("--", name));
    }
  } else {
    for (const CLI::App* command : app.get_subcommands({})) names.push_back(command->get_name());
  }
  return UnknownWordError(is_option ? "option" : "command", word.substr(0, word.find('=')),
                          std::vector<std::string_view>(names.begin(), names.end()));
}

// `bazel run` starts a binary in its runfiles, where the user's relative paths mean nothing.
void LeaveRunfiles() {
  const char* folder = std::getenv("BUILD_WORKING_DIRECTORY");
  if (folder != nullptr && std::filesystem::current_path().string().ends_with(".runfiles/weft")) {
    std::filesystem::current_path(folder);
  }
}

absl::Status Dispatch(std::vector<std::string> arguments) {
  CLI::App app("Weft shows which line of a JVM program allocates what, and what stays alive.",
               "weft");
  app.set_version_flag("--version", kVersion);
  app.allow_extras()->require_subcommand(0, 1);
  SitesOptions sites_options;
  CLI::App& sites = *app.add_subcommand("sites", "List a program's allocation sites");
  AddSitesOptions(sites, sites_options);
  RunOptions run_options;
  CLI::App& run = *app.add_subcommand("run", "Run a command, and capture each JVM under it");
  AddRunOptions(run, run_options);
  ReportOptions report_options;
  CLI::App& report = *app.add_subcommand("report", "Show what a run captured");
  AddReportOptions(report, report_options);
  app.footer(kExamples);

  // CLI11 must not see the program's own arguments: it would split one such as `[a,b]`.
  const auto dashes = std::find(arguments.begin(), arguments.end(), "--");
  if (dashes != arguments.end() && arguments.front() == "run") {
    run_options.command.assign(dashes + 1, arguments.end());
    arguments.erase(dashes, arguments.end());
  }
  try {
    app.parse(std::vector<std::string>(arguments.rbegin(), arguments.rend()));
  } catch (const CLI::Success& request) {
    app.exit(request);
    return absl::OkStatus();
  } catch (const CLI::ParseError& error) {
    return absl::InvalidArgumentError(absl::StrCat(error.what(), "; see --help"));
  }
  for (const CLI::App* level : {&app, &sites, &run, &report}) {
    WEFT_RETURN_IF_ERROR(CheckLeftovers(*level));
  }

  LeaveRunfiles();
  if (sites.parsed()) return RunSites(sites_options);
  if (report.parsed()) return RunReport(report_options);
  if (!run.parsed()) return absl::InvalidArgumentError(absl::StrCat("no command\n\n", kExamples));
  WEFT_ASSIGN_OR_RETURN(const int wait_status, RunProgram(run_options));
  ExitLike(wait_status);
}

}  // namespace
}  // namespace weft

int main(int argc, char** argv) {
  absl::Status status;
  try {
    status = weft::Dispatch({argv + 1, argv + argc});
  } catch (const std::exception& error) {  // No memory is left, or no working directory.
    status = absl::InternalError(error.what());
  }
  weft::Complain(status);
  return status.ok() ? 0 : weft::kBadUsage;
}
