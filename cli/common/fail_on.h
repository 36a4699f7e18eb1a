#ifndef WEFT_CLI_COMMON_FAIL_ON_H_
#define WEFT_CLI_COMMON_FAIL_ON_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "report/report.h"

namespace weft {

// What `--fail-on` names.
struct FailOn {
  static absl::StatusOr<FailOn> Parse(const std::vector<std::string>& words);

  // The exit status: 1 for a finding, or else 2 if the report could have missed one, or else 0.
  // Unless it is 0, says why on stderr.
  int Judge(const Report& report) const;
  // The same for a run that gave no report.
  int JudgeNothing() const;

  bool leak = false;
  bool violation = false;
};

}  // namespace weft

#endif  // WEFT_CLI_COMMON_FAIL_ON_H_
