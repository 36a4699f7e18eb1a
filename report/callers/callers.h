#ifndef WEFT_REPORT_CALLERS_CALLERS_H_
#define WEFT_REPORT_CALLERS_CALLERS_H_

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "capture/capture.h"

namespace weft {

// The part of a row that one call stack made.
struct RowPart {
  std::vector<SitePlace> frames;  // From the allocating method outwards; empty if not known.
  int64_t allocated = 0;
  int64_t allocated_bytes = 0;
  int64_t live = 0;
  int64_t live_bytes = 0;
};

// Shares each row's figures out among the stacks that were sampled for it.
class CallerShares {
 public:
  explicit CallerShares(const std::vector<Capture>& jvms);

  // The parts add up to the row exactly.
  std::vector<RowPart> Split(const Row& row) const;

 private:
  using SiteKey = std::tuple<SitePlace, SiteKind, std::string>;
  struct Weights {
    double allocated = 0;
    double live = 0;
    double seen_by_census = 0;
  };

  void AddProfile(const StackProfile& profile);
  void AddCensus(const Snapshot& snapshot);

  std::map<SiteKey, std::map<std::vector<SitePlace>, Weights>> sites_;
};

}  // namespace weft

#endif  // WEFT_REPORT_CALLERS_CALLERS_H_
