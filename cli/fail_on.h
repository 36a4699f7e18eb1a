#ifndef WEFT_CLI_FAIL_ON_H_
#define WEFT_CLI_FAIL_ON_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "report/report.h"

namespace weft {

// What `--fail-on` names.
struct FailOn {
  static absl::StatusOr<FailOn> Parse(const std::vector<std::string>& words);

  // Says why on stderr, as it does if the report could not have matched.
  bool Matches(const Report& report) const;

  bool leak = false;
  bool violation = false;
};

}  // namespace weft

#endif  // WEFT_CLI_FAIL_ON_H_
