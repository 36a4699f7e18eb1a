#ifndef WEFT_CLI_DRILL_TRIAL_RUNNER_H_
#define WEFT_CLI_DRILL_TRIAL_RUNNER_H_

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "capture/capture.h"
#include "cli/drill/plan.h"
#include "cli/drill/score.h"
#include "cli/run/run_options.h"

namespace weft::drill {

struct TrialRunner {
  std::vector<std::string> command;
  CheckedOptions options;
  Rules rules;
  std::string detector;

  // Runs the program, with `leak` if there is one, and then the detector. The folder `name` under
  // `--out` gets the spec, the program's output and the captures, which are also put in `captures`.
  // A program that fails is an error only in a clean run, or if it was interrupted.
  absl::StatusOr<Trial> Run(const std::string& name, const std::optional<PlannedLeak>& leak,
                            std::vector<Capture>& captures) const;
};

}  // namespace weft::drill

#endif  // WEFT_CLI_DRILL_TRIAL_RUNNER_H_
