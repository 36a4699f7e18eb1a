#ifndef WEFT_REPORT_DIFF_DIFF_H_
#define WEFT_REPORT_DIFF_DIFF_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "report/diff/diff_match.h"
#include "report/report.h"

namespace weft {

// A site that left more behind in the later run.
struct Rise {
  RowMatch rows;
  int64_t bytes = 0;        // Live bytes after, less those before.
  int64_t bytes_error = 0;  // The sum of both runs' bounds. Less than `bytes`.
};

// Points into the reports that it compares.
struct Diff {
  std::vector<Rise> grown;   // The most bytes first.
  int64_t within_error = 0;  // Sites whose figure rose by no more than its error.
  std::vector<std::string> notes;
};

// Fails unless both runs measured what is live.
absl::StatusOr<Diff> Compare(const Report& before, const Report& after);

}  // namespace weft

#endif  // WEFT_REPORT_DIFF_DIFF_H_
