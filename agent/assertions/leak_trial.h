#ifndef WEFT_AGENT_ASSERTIONS_LEAK_TRIAL_H_
#define WEFT_AGENT_ASSERTIONS_LEAK_TRIAL_H_

#include <jni.h>

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "agent/assertions/lab.h"
#include "agent/assertions/scenario.h"
#include "verdict/judgement/judgement.h"

namespace weft::agent {

struct TrialResult {
  std::vector<Leak> leaks;
  bool slow = false;  // As in `verdict::RoundTerms`.
};

// Repeats the scenario in ever longer rounds, until nothing grows or something has been proved to
// leak.
absl::StatusOr<TrialResult> TryForLeaks(JNIEnv* jni, const Equipment& equipment, Scenario& scenario,
                                        const std::vector<std::string>& accepted);

}  // namespace weft::agent

#endif  // WEFT_AGENT_ASSERTIONS_LEAK_TRIAL_H_
