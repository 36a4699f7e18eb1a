// The command line of `weft`, and the one file here that includes CLI11.

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdlib>
#include <exception>
#include <filesystem>
#include <iostream>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "analysis/command/sites_command.h"
#include "base/files/messages.h"
#include "base/files/output.h"
#include "base/status_macros.h"
#include "cli/attach/attach_command.h"
#include "cli/check/check_command.h"
#include "cli/common/complain.h"
#include "cli/completion.h"
#include "cli/drill/drill_command.h"
#include "cli/report/diff_command.h"
#include "cli/report/report_command.h"
#include "cli/run/process.h"
#include "cli/run/run_command.h"
#include "cli/top/top_command.h"
#include "report/formats/formats.h"
#include "specs/config/options.h"

namespace weft {
namespace {

constexpr char kVersion[] = "weft 0.1.0";
constexpr int kBadUsage = 2;

constexpr char kExamples[] = R"(Examples:
  weft sites app.jar -o sites.json          List where the program can allocate
  weft run -- java -jar app.jar             Count what it allocates, and what stays alive
  weft report weft-out --sites sites.json   Show both
  weft run --fail-on leak -- mvn test       Fail a build that leaks
  weft check app.jar                        Find misuse of APIs without running it
  weft attach 4242                          Watch a JVM that is already running
  weft top 4242                             Follow what grows in a watched JVM
  weft report heap.hprof --sites app.jar    Show what fills a heap dump, and the lines that add to it

weft COMMAND --help describes each command.)";

constexpr char kSitesExamples[] = R"(Examples:
  weft sites app.jar
  weft sites app.jar --sources src/main/java --spec jdk -o sites.json)";
constexpr char kRunExamples[] =
    R"(The program's command follows --. Each JVM under it writes its own capture.

Examples:
  weft run -- java -jar app.jar
  weft run --track exact --include 'com.acme.**' -- mvn test
  weft run --spec leak.toml --out drill -- ./start.sh)";

constexpr char kReportExamples[] = R"(Examples:
  weft report weft-out
  weft report weft-out --sites sites.json --sources src/main/java --all
  weft report weft-out -o report.html
  weft report weft-out --format prometheus
  weft report java_pid4242.hprof --sites app.jar
  weft report monday.hprof.gz tuesday.hprof.gz)";

constexpr char kCheckExamples[] = R"(Examples:
  weft check app.jar --classpath 'lib/*'
  weft check src/main/java --spec jdk --spec rules/ -o findings.sarif
  weft check app.jar -o baseline.json
  weft check app.jar --baseline baseline.json --fail-on violation)";
constexpr char kAttachExamples[] = R"(Examples:
  weft attach 4242 --include 'com.acme.**' --out live
  weft dump 4242
  weft detach 4242)";

constexpr char kTopExamples[] =
    R"(It reads the captures that the JVM saves anyway, so it never stops the program. Press q to leave.
If stdout is no terminal, it prints once.

Examples:
  weft top 4242
  weft top 4242 > now.txt)";

constexpr char kDiffExamples[] = R"(Examples:
  weft diff before after
  weft diff before after -o growth.json
  weft diff before.hprof after.hprof)";

constexpr char kDrillExamples[] =
    R"(The program's command follows --. It runs clean, then once for each leak.

Examples:
  weft drill -- java -jar app.jar
  weft drill --seed 7 --leaks 20 --percent 1 --percent 10 -o score.json -- java -jar app.jar
  weft drill --resource threads --resource direct -- java -jar app.jar
  weft drill --detector ./suspects.sh -- ./start.sh)";

std::string NotEmpty(const std::string& value) { return value.empty() ? "the value is empty" : ""; }

void AddOutputOptions(CLI::App& app, const std::string& formats, std::string& format,
                      std::string& output) {
  app.add_option("--format", format, formats)->type_name("FORMAT");
  app.add_option("-o,--output", output, "Write to a file, whose extension picks the format")
      ->type_name("FILE");
}

void AddRunOptions(CLI::App& app, OptionValues& values) {
  const auto add = [&](std::string_view name, const char* value, const char* help) {
    CLI::Option* option = app.add_option(absl::StrCat("--", name), values[name], help);
    option->type_name(value)->allow_extra_args(false);
    if (!IsRepeatable(name)) option->expected(1);
  };
  add("spec", "SPEC",
      "A spec file, a folder or jar of them, or a pack: jdk, jdk-strict, crypto, leaks");
  add("sites", "FILE", "Metadata from weft sites -o FILE.json");
  add("include", "GLOB", "Watch only these classes (default: all but the JDK's)");
  add("exclude", "GLOB", "Do not watch these classes");
  add("out", "DIR", "The folder for captures (default: weft-out)");
  add("track", "MODE", "off, count, adaptive (default) or exact");
  add("indirect", "MODE", "Objects made outside the scope: off, sampled (default) or exact");
  add("interval", "TIME", "Between periodic captures, such as 30s, or off (default: 1m)");
  add("on-violation", "MODE", "record (default), or throw before the offending call");
  add("fail-on", "FINDING", "leak or violation: exit with 1 if the command succeeds but has one");
  if (app.get_name() != "run") app.get_option("--fail-on")->group("");  // Refused, with a reason.
}

void AddReportOptions(CLI::App& app, ReportOptions& options) {
  app.add_option("INPUT", options.inputs,
                 "The folder that weft run wrote, one capture, or heap dumps of one process")
      ->type_name("");
  app.add_option("--sites", options.sites,
                 "Metadata, or the program's jars: adds what the code shows")
      ->type_name("FILE")
      ->allow_extra_args(false)
      ->check(NotEmpty);
  app.add_option("--sources", options.sources, "A source folder or jar: adds each site's text")
      ->type_name("DIR")
      ->allow_extra_args(false);
  AddOutputOptions(
      app, absl::StrCat("One of ", absl::StrJoin(ReportFormatNames(), ", "), " (default: text)"),
      options.format, options.output);
  CLI::Option* all = app.add_flag("--all", options.all, "Show every row of the text report");
  app.add_option_function<int>(
         "--top", [&options](int rows) { options.top = rows; },
         absl::StrCat("Show this many rows of each list (default: ", kDefaultTop, ")"))
      ->type_name("N")
      ->excludes(all);
  app.add_flag("--thread-names", options.thread_names,
               "Show the names of a heap dump's threads, which may hold secrets");
  app.add_option("--fail-on", options.fail_on, "leak or violation: exit with 1 if there is one")
      ->type_name("FINDING")
      ->allow_extra_args(false);
  app.footer(kReportExamples);
}

void AddCheckOptions(CLI::App& app, CheckCommandOptions& options) {
  const auto add = [&](const char* name, auto& value, const char* type, const char* help) {
    app.add_option(name, value, help)->type_name(type)->allow_extra_args(false);
  };
  app.add_option("INPUT", options.inputs, "Classes, Java sources, folders, jars or wars")
      ->type_name("PATH")
      ->required();
  add("--classpath", options.classpath, "CP", "Libraries that the inputs use");
  add("--spec", options.specs, "SPEC",
      "A spec file, a folder or jar of them, or a pack (default: jdk, crypto, leaks)");
  add("--sources", options.sources, "DIR", "A source folder or jar: adds each finding's line");
  add("--suppress", options.suppress, "FILE", "TOML that names findings to leave out, and why");
  add("--baseline", options.baseline, "FILE",
      "An earlier result as JSON, whose findings are left out");
  AddOutputOptions(app, "text (default), json or sarif", options.format, options.output);
  app.add_flag("--all", options.all,
               "Show doubtful findings too, and in text more than the first 50");
  add("--fail-on", options.fail_on, "FINDING",
      "violation: exit with 1 if there is one, or 2 if not all could be checked");
  app.footer(kCheckExamples);
}

CLI::App& AddAttachCommand(CLI::App& app, const char* name, const char* help,
                           AttachOptions& options) {
  CLI::App& command = *app.add_subcommand(name, help);
  command.add_option("PID", options.pid, "The JVM's process id, which jps lists")->type_name("");
  command.footer(kAttachExamples);
  return command;
}

void AddDiffOptions(CLI::App& app, DiffOptions& options) {
  app.add_option("DIR_A", options.before, "The earlier run's folder, one capture, or a heap dump")
      ->type_name("");
  app.add_option("DIR_B", options.after, "The later one")->type_name("");
  AddOutputOptions(app, "text (default) or json", options.format, options.output);
  app.add_flag("--all", options.all, "Show every row, not only the first 20");
  app.footer(kDiffExamples);
}

void AddDrillOptions(CLI::App& app, drill::DrillOptions& options) {
  const auto add = [&](const char* name, auto& value, const char* type, const char* help) {
    return app.add_option(name, value, help)
        ->type_name(type)
        ->allow_extra_args(false)
        ->check(NotEmpty);
  };
  const auto add_default = [&](const char* name, auto& value, const char* type, const char* help) {
    add(name, value, type, help)->capture_default_str();
  };
  drill::Rules& rules = options.rules;
  AddRunOptions(app, options.run.values);
  add("--detector", options.detector, "COMMAND",
      "Prints CLASS:LINE for each suspect (default: Weft's verdicts)");
  add_default("--seed", rules.seed, "N", "Picks the sites, and the objects that leak");
  add_default("--leaks", rules.leaks, "N", "Runs with a leak, in all");
  add("--resource", options.resources, "NAME",
      "heap (default), direct, threads, descriptors, class_loaders or native");
  add_default("--percent", rules.percents, "P", "The share of a site's objects that leaks");
  add_default("--shape", options.shape, "SHAPE", "steady or bursts");
  add_default("--holder", options.holder, "HOLDER", "list, map or thread-local");
  add_default("--clean-runs", options.clean_runs, "N", "Runs without a leak");
  add_default("--min-objects", rules.min_objects, "N",
              "Pick sites that would leak at least this many");
  add_default("--max-mib", rules.max_mebibytes, "N",
              "Pick sites that would leak at most this many MiB");
  AddOutputOptions(app, "text (default) or json", options.format, options.output);
  app.footer(kDrillExamples);
}

int PrintCompletion(const CLI::App& app) {
  std::vector<CompletedCommand> commands;
  for (const CLI::App* command : app.get_subcommands({})) {
    commands.push_back({command->get_name()});
    for (const CLI::Option* option : command->get_options()) {
      if (option->get_group().empty()) continue;
      for (const std::string& name : option->get_lnames())
        commands.back().options.push_back("--" + name);
    }
  }
  std::cout << CompletionScript(commands);
  return 0;
}

bool RunsAProgram(std::string_view command) { return command == "run" || command == "drill"; }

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
                     RunsAProgram(app.get_name()) ? "; put -- before the program's command" : ""));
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

absl::StatusOr<int> Done(const absl::Status& status) {
  if (!status.ok()) return status;
  return 0;
}

// Returns the exit status.
absl::StatusOr<int> Dispatch(std::vector<std::string> arguments) {
  CLI::App app("Weft finds leaks and misuse of APIs in JVM programs.", "weft");
  app.set_version_flag("--version", kVersion);
  app.allow_extras()->require_subcommand(0, 1);
  SitesOptions sites_options;
  CLI::App& sites = *app.add_subcommand("sites", "List a program's allocation sites");
  AddSitesOptions(sites, sites_options);
  sites.footer(kSitesExamples);
  CheckCommandOptions check_options;
  CLI::App& check = *app.add_subcommand("check", "Find misuse of APIs without running the program");
  AddCheckOptions(check, check_options);
  RunOptions run_options;
  CLI::App& run = *app.add_subcommand("run", "Run a command, and capture each JVM under it");
  AddRunOptions(run, run_options.values);
  run.footer(kRunExamples);
  ReportOptions report_options;
  CLI::App& report =
      *app.add_subcommand("report", "Show what a run captured, or what heap dumps hold");
  AddReportOptions(report, report_options);
  AttachOptions attach_options;
  CLI::App& attach =
      AddAttachCommand(app, "attach", "Start watching a running JVM", attach_options);
  AddRunOptions(attach, attach_options.values);
  CLI::App& dump = AddAttachCommand(app, "dump", "Capture a watched JVM now", attach_options);
  CLI::App& detach =
      AddAttachCommand(app, "detach", "Capture a JVM and stop watching it", attach_options);
  CLI::App& top =
      AddAttachCommand(app, "top", "Follow what grows in a watched JVM", attach_options);
  top.footer(kTopExamples);
  DiffOptions diff_options;
  CLI::App& diff =
      *app.add_subcommand("diff", "Rank what grew from one run or heap dump to another");
  AddDiffOptions(diff, diff_options);
  drill::DrillOptions drill_options;
  CLI::App& drill = *app.add_subcommand("drill", "Inject leaks, and score a detector on them");
  AddDrillOptions(drill, drill_options);
  CLI::App& completion =
      *app.add_subcommand("completion", "Print a script that completes these commands in bash");
  completion.footer("Example:\n  source <(weft completion)");
  app.footer(kExamples);

  // CLI11 must not see the program's own arguments: it would split one such as `[a,b]`.
  const auto dashes = std::find(arguments.begin(), arguments.end(), "--");
  if (dashes != arguments.end() && RunsAProgram(arguments.front())) {
    run_options.command.assign(dashes + 1, arguments.end());
    drill_options.run.command = run_options.command;
    arguments.erase(dashes, arguments.end());
  }
  try {
    app.parse(std::vector<std::string>(arguments.rbegin(), arguments.rend()));
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    return absl::InvalidArgumentError(absl::StrCat(error.what(), "; see --help"));
  }
  WEFT_RETURN_IF_ERROR(CheckLeftovers(app));
  for (const CLI::App* level : app.get_subcommands()) {
    WEFT_RETURN_IF_ERROR(CheckLeftovers(*level));
  }

  LeaveRunfiles();
  if (sites.parsed()) return Done(RunSites(sites_options));
  if (completion.parsed()) return PrintCompletion(app);
  if (check.parsed()) return RunCheck(check_options);
  if (report.parsed()) return RunReport(report_options);
  if (attach.parsed()) return Done(RunAttach(AttachCommand::kAttach, attach_options));
  if (dump.parsed()) return Done(RunAttach(AttachCommand::kDump, attach_options));
  if (detach.parsed()) return Done(RunAttach(AttachCommand::kDetach, attach_options));
  if (top.parsed()) return Done(RunTop(attach_options.pid));
  if (diff.parsed()) return Done(RunDiff(diff_options));
  if (drill.parsed()) return Done(drill::RunDrill(drill_options));
  if (!run.parsed()) return absl::InvalidArgumentError(absl::StrCat("no command\n\n", kExamples));
  WEFT_ASSIGN_OR_RETURN(const int wait_status, RunProgram(run_options));
  ExitLike(wait_status);
}

}  // namespace
}  // namespace weft

int main(int argc, char** argv) {
  weft::SurviveFileSizeLimit();
  absl::StatusOr<int> status;
  try {
    status = weft::Dispatch({argv + 1, argv + argc});
  } catch (const std::bad_alloc&) {
    status = absl::ResourceExhaustedError("out of memory");
  } catch (const std::exception& error) {  // No thread can start, or there is no working directory.
    status = absl::InternalError(error.what());
  }
  if (status.ok()) {
    if (const absl::Status sent = weft::FlushStdout(std::cout); !sent.ok()) status = sent;
  }
  weft::Complain(status.status());
  return status.value_or(weft::kBadUsage);
}
