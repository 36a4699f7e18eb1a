#include "cli/run_command.h"

#include <sys/wait.h>

#include <csignal>
#include <iostream>
#include <utility>

#include "classfile/status_macros.h"
#include "cli/agent_launch.h"
#include "cli/complain.h"
#include "cli/out_folder.h"
#include "cli/process.h"
#include "cli/summary.h"
#include "report/figures.h"
#include "report/merge.h"

namespace weft {
namespace {

absl::StatusOr<Report> Summarise(const OutFolder& folder, const Config& config) {
  WEFT_ASSIGN_OR_RETURN(std::vector<Capture> captures, folder.Collect());
  WEFT_ASSIGN_OR_RETURN(Report report, MergeCaptures(std::move(captures)));
  std::cerr << "\nweft: captured " << Counted(std::ssize(report.jvms), "JVM") << "\n"
            << Summary(report, config.out, config.sites);
  return report;
}

// The status of a run that succeeded, under `--fail-on leak`.
int LeakStatus(const absl::StatusOr<Report>& report) {
  if (report.ok() && !report->leaks.empty()) {
    std::cerr << "weft: --fail-on leak: failing because of "
              << Counted(std::ssize(report->leaks), "leak") << "\n";
    return W_EXITCODE(1, 0);
  }
  if (!report.ok() || !report->judged) {
    std::cerr
        << "weft: --fail-on leak: this run was not judged, so a leak would not have failed it\n";
  }
  return 0;
}

}  // namespace

absl::StatusOr<int> RunProgram(const RunOptions& options) {
  if (options.command.empty()) {
    return absl::InvalidArgumentError(
        "run needs a command after --, as in: weft run -- java -jar app.jar");
  }
  WEFT_ASSIGN_OR_RETURN(const CheckedOptions checked, CheckOptions(options.values));
  const Config& config = checked.config;
  if (config.fail_on_leak && !FollowsObjects(config.track)) {
    return absl::InvalidArgumentError("--fail-on leak needs --track adaptive or exact");
  }
  WEFT_ASSIGN_OR_RETURN(const std::string agent, AgentVariable(checked.for_agent));
  WEFT_ASSIGN_OR_RETURN(const OutFolder folder, OutFolder::Claim(config.out));
  WEFT_ASSIGN_OR_RETURN(const Child child, Child::Start(options.command, {.variables = {agent}}));

  // From here on only a leak may change the exit status; not even a closed stderr does.
  std::signal(SIGPIPE, SIG_IGN);
  Complain(folder.RemoveEarlierCaptures());
  const int status = child.Wait();
  const absl::StatusOr<Report> report = Summarise(folder, config);
  Complain(report.status());
  return status == 0 && config.fail_on_leak ? LeakStatus(report) : status;
}

}  // namespace weft
