#include "cli/run/run_command.h"

#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <iostream>
#include <utility>

#include "base/status_macros.h"
#include "cli/common/agent_launch.h"
#include "cli/common/apply_metadata.h"
#include "cli/common/complain.h"
#include "cli/common/fail_on.h"
#include "cli/common/summary.h"
#include "cli/run/java_command.h"
#include "cli/run/out_folder.h"
#include "cli/run/process.h"
#include "report/words/figures.h"

namespace weft {
namespace {

absl::StatusOr<Report> Summarise(const OutFolder& folder, const Config& config) {
  WEFT_ASSIGN_OR_RETURN(RunRecord record, folder.Collect());
  WEFT_ASSIGN_OR_RETURN(Report report, std::move(record).Merge());
  // The command may have removed it, and the run's own findings still count.
  if (!config.sites.empty()) {
    const absl::StatusOr<Metadata> metadata = LoadSites({config.sites});
    if (metadata.ok()) ApplyMetadata(*metadata, report);
    Complain(metadata.status());
  }
  std::cerr << "\nweft: captured " << Counted(std::ssize(report.jvms), "JVM") << "\n"
            << Summary(report, config.out, config.sites, Palette::For(STDERR_FILENO));
  return report;
}

absl::Status CheckFailOn(const Config& config) {
  if (config.fail_on_leak && !FollowsObjects(config.track)) {
    return absl::InvalidArgumentError("--fail-on leak needs --track adaptive or exact");
  }
  const auto runs = [](const guards::Rule& rule) {
    return rule.only != guards::Rule::Only::kStatic;
  };
  if (config.fail_on_violation && std::ranges::none_of(config.rules, runs)) {
    return absl::InvalidArgumentError(
        "--fail-on violation needs guards to run; give some with --spec, such as --spec jdk");
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<int> RunProgram(const RunOptions& options) {
  if (options.command.empty()) {
    return absl::InvalidArgumentError(
        "run needs a command after --, as in: weft run -- java -jar app.jar");
  }
  WEFT_ASSIGN_OR_RETURN(const CheckedOptions checked, CheckOptions(options.values));
  const Config& config = checked.config;
  WEFT_RETURN_IF_ERROR(CheckFailOn(config));
  WEFT_ASSIGN_OR_RETURN(const std::string agent, AgentVariable(checked.for_agent));
  WEFT_ASSIGN_OR_RETURN(const OutFolder folder, OutFolder::Claim(config.out));
  JavaCommand command{options.command, {agent}};
  PutOffClassArchives(command);
  EnlargeMainStack(command);
  WEFT_ASSIGN_OR_RETURN(const Child child,
                        Child::Start(command.words, {.variables = command.variables}));

  // From here on only --fail-on may change the exit status; not even a closed stderr does.
  std::signal(SIGPIPE, SIG_IGN);
  Complain(folder.SetAsideEarlierCaptures());
  const int status = child.Wait();
  const absl::StatusOr<Report> report = Summarise(folder, config);
  Complain(report.status());
  if (status != 0) return status;
  const FailOn gate{config.fail_on_leak, config.fail_on_violation};
  return W_EXITCODE(report.ok() ? gate.Judge(*report) : gate.JudgeNothing(), 0);
}

}  // namespace weft
