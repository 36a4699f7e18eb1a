#include "cli/drill/trial_runner.h"

#include <sys/wait.h>

#include <csignal>
#include <filesystem>

#include "absl/strings/str_cat.h"
#include "base/files/atomic_file.h"
#include "base/files/messages.h"
#include "base/status_macros.h"
#include "base/system/work_folder.h"
#include "cli/common/agent_launch.h"
#include "cli/drill/detector.h"
#include "cli/run/out_folder.h"
#include "cli/run/process.h"
#include "report/merge/merge.h"

namespace weft::drill {
namespace {

namespace fs = std::filesystem;

// A JVM or a shell that such a signal ends exits with 128 plus its number.
bool WasInterrupted(int status) {
  const int signal = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status) - 128;
  return signal == SIGINT || signal == SIGTERM || signal == SIGHUP;
}

void ReadGroundTruth(const Report& report, Trial& trial) {
  for (const Entry& entry : report.entries) {
    if (!trial.leak ||
        trial.leak->site.place != Place{entry.row.class_name, entry.row.line.value_or(0)})
      continue;
    trial.injected += entry.row.injected;
    trial.injected_bytes += entry.row.injected_bytes;
  }
  for (const InjectionOutcome& outcome : report.injections) trial.capped |= outcome.capped;
}

}  // namespace

absl::StatusOr<Trial> TrialRunner::Run(const std::string& name,
                                       const std::optional<PlannedLeak>& leak,
                                       std::vector<Capture>& captures) const {
  Trial trial{.folder = fs::path(options.config.out) / name, .leak = leak};
  WEFT_ASSIGN_OR_RETURN(const OutFolder folder, OutFolder::Claim(trial.folder));
  Options for_agent = options.for_agent;
  for_agent.out = fs::absolute(trial.folder);
  if (leak) {
    for_agent.specs.push_back(fs::absolute(trial.folder) / "leak.toml");
    WEFT_RETURN_IF_ERROR(WriteFileAtomically(for_agent.specs.back(), SpecOf(*leak, rules)));
  }
  WEFT_ASSIGN_OR_RETURN(const std::string agent, AgentVariable(for_agent));

  // Its name and place must not tell the detector which run this is.
  WEFT_ASSIGN_OR_RETURN(const WorkFolder shared, WorkFolder::Create("weft-drill"));
  const Surroundings surroundings{
      .variables = {agent, absl::StrCat(kFolderVariable, "=", shared.path())},
      .output = trial.folder + "/output.txt",
      .errors_too = true};
  WEFT_ASSIGN_OR_RETURN(const Child child, Child::Start(command, surroundings));
  const absl::Status set_aside = folder.SetAsideEarlierCaptures();
  const int status = child.Wait();
  WEFT_RETURN_IF_ERROR(set_aside);
  if (status != 0) trial.failure = DescribeEnding(status);
  if (status != 0 && (!leak || WasInterrupted(status))) {
    return absl::AbortedError(absl::StrCat("the program ended with ", trial.failure,
                                           "; its output is in ", surroundings.output));
  }

  absl::StatusOr<RunRecord> collected = folder.Collect();
  if (status != 0 && absl::IsNotFound(collected.status())) return trial;
  WEFT_RETURN_IF_ERROR(collected.status());
  captures = std::move(collected->captures);
  WEFT_ASSIGN_OR_RETURN(const Report report, MergeCaptures(captures));
  ReadGroundTruth(report, trial);
  if (detector.empty()) {
    trial.judged = report.judged;
    trial.suspects = OwnSuspects(report);
  } else {
    WEFT_ASSIGN_OR_RETURN(trial.suspects, AskDetector(detector, shared.path(), captures));
  }
  return trial;
}

}  // namespace weft::drill
