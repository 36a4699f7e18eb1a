#ifndef WEFT_ANALYSIS_CHECK_SYMBOLIC_EXPLORER_H_
#define WEFT_ANALYSIS_CHECK_SYMBOLIC_EXPLORER_H_

#include <map>
#include <vector>

#include "absl/status/statusor.h"
#include "analysis/check/symbolic/run.h"

namespace weft::check {

// Finds the failures of one method. Where a check hangs on a parameter it runs the callers, and
// where it hangs on a field, the methods that write it.
class Explorer {
 public:
  explicit Explorer(const World& world) : world_(world) {}

  // The texts in the verdicts' paths live as long as this does. Fails if the method itself is past
  // the budget.
  absl::StatusOr<std::vector<Verdict>> FailuresOf(MethodId method);

 private:
  struct Result {
    absl::Status status;
    std::vector<Verdict> failures;
    std::vector<Stored> stored;
    Inputs wanted = 0;
    std::vector<FieldId> wanted_fields;
    bool entered = false;
  };

  Result RunOnce(MethodId root, const Goal& goal);
  // With the values of the fields that it turns out to need.
  Result RunWithFields(MethodId root, Goal goal, int field_level);
  Result RunWithCallers(MethodId root, const Goal& goal, int field_level);
  const std::vector<Stored>& ValuesOf(FieldId field, int field_level);
  bool MayBeFilled(FieldId field, bool blank) const;

  const World& world_;
  Texts texts_;
  std::map<FieldId, std::vector<Stored>> values_;
  int64_t spare_ = 0;  // The budget that is left for callers and fields.
};

}  // namespace weft::check

#endif  // WEFT_ANALYSIS_CHECK_SYMBOLIC_EXPLORER_H_
