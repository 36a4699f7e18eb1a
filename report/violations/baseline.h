#ifndef WEFT_REPORT_VIOLATIONS_BASELINE_H_
#define WEFT_REPORT_VIOLATIONS_BASELINE_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "analysis/violation.h"

namespace weft {

// The findings that a team has accepted for now: an earlier result of `weft check`, as JSON.
class Baseline {
 public:
  static absl::StatusOr<Baseline> Read(const std::string& path);

  // Removes one of `violations` for each finding of the baseline with its rule, class, method and
  // message, whatever has become of its line. Returns how many it removed.
  size_t RemoveFrom(std::vector<Violation>& violations) const;
  size_t size() const { return known_.size(); }

 private:
  std::vector<Violation> known_;
};

}  // namespace weft

#endif  // WEFT_REPORT_VIOLATIONS_BASELINE_H_
