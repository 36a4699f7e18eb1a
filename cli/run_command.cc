#include "cli/run_command.h"

#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <iostream>
#include <utility>

#include "analysis/metadata/metadata_json.h"
#include "classfile/status_macros.h"
#include "cli/agent_launch.h"
#include "cli/complain.h"
#include "cli/fail_on.h"
#include "cli/out_folder.h"
#include "cli/process.h"
#include "cli/summary.h"
#include "report/figures.h"
#include "report/join.h"
#include "report/merge.h"

namespace weft {
namespace {

absl::StatusOr<Report> Summarise(const OutFolder& folder, const Config& config) {
  WEFT_ASSIGN_OR_RETURN(std::vector<Capture> captures, folder.Collect());
  WEFT_ASSIGN_OR_RETURN(Report report, MergeCaptures(std::move(captures)));
  if (!config.sites.empty()) {
    WEFT_ASSIGN_OR_RETURN(const Metadata metadata, ReadMetadata(config.sites));
    JoinMetadata(metadata, report);
  }
  std::cerr << "\nweft: captured " << Counted(std::ssize(report.jvms), "JVM") << "\n"
            << Summary(report, config.out, config.sites);
  return report;
}

bool FailsOnLeak(const absl::StatusOr<Report>& report) {
  if (report.ok() && !report->leaks.empty()) {
    std::cerr << "weft: --fail-on leak: failing because of "
              << Counted(std::ssize(report->leaks), "leak") << "\n";
    return true;
  }
  if (!report.ok() || !report->judged) {
    std::cerr
        << "weft: --fail-on leak: this run was not judged, so a leak would not have failed it\n";
  }
  return false;
}

// The wait status of a run whose command succeeded.
int StatusOfFindings(const absl::StatusOr<Report>& report, const Config& config) {
  if (config.fail_on_violation && !report.ok()) {
    std::cerr << "weft: --fail-on violation: nothing was captured, so nothing was checked\n";
  }
  const bool violates = config.fail_on_violation && report.ok() && FailsOnViolation(*report);
  const bool leaks = config.fail_on_leak && FailsOnLeak(report);
  return violates || leaks ? W_EXITCODE(1, 0) : 0;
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
  WEFT_ASSIGN_OR_RETURN(const Child child, Child::Start(options.command, {.variables = {agent}}));

  // From here on only a finding may change the exit status; not even a closed stderr does.
  std::signal(SIGPIPE, SIG_IGN);
  Complain(folder.RemoveEarlierCaptures());
  const int status = child.Wait();
  const absl::StatusOr<Report> report = Summarise(folder, config);
  Complain(report.status());
  return status == 0 ? StatusOfFindings(report, config) : status;
}

}  // namespace weft
