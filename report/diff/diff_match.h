#ifndef WEFT_REPORT_DIFF_DIFF_MATCH_H_
#define WEFT_REPORT_DIFF_DIFF_MATCH_H_

#include <vector>

#include "report/report.h"

namespace weft {

// A row of the later run, and the same site's in the earlier one.
struct RowMatch {
  const Row* before = nullptr;  // Null if the site is new, or allocated nothing then.
  const Row* after = nullptr;
  // Its method had more like sites in one run than in the other, so nearby lines decided.
  bool guessed = false;
};

// One match for each row of `after`. Lines may have shifted, so sites are alike if they share
// class, method, kind and type, and like sites pair off in their order. A lambda's number does not
// count as part of its name, and a method's descriptor counts only to tell overloads apart.
std::vector<RowMatch> MatchRows(const Report& before, const Report& after);

}  // namespace weft

#endif  // WEFT_REPORT_DIFF_DIFF_MATCH_H_
