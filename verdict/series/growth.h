#ifndef WEFT_VERDICT_SERIES_GROWTH_H_
#define WEFT_VERDICT_SERIES_GROWTH_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/trend.h"
#include "verdict/series/history.h"

// Whether one structure grows of itself.
namespace weft::verdict {

struct Growth {
  double Bytes() const { return to.bytes - from.bytes; }
  double Entries() const { return to.entries - from.entries; }
  // By the wall clock.
  double Pace() const { return Entries() / Seconds(); }  // Entries a second.
  double BytesPerSecond() const { return Bytes() / Seconds(); }
  double Seconds() const;
  // Entries that only wait for the collector are garbage, however long it is in coming.
  bool IsMostlyDoomed() const {
    return Entries() > 0 && to.doomed - from.doomed > Entries() * 2 / 3;
  }

  Course course = Course::kLevel;
  Reading from;
  Reading to;
  bool never_fell = false;
};

// A leak keeps pace with time, or with the load, for which allocation stands.
Trend TrendInRun(const Readings& readings, const std::vector<double>& amounts);

// Steady from the first of the latest rounds that each added to it in step with their runs.
Trend TrendInRounds(const Readings& readings, const std::vector<double>& amounts);

// For a node of the snapshot `last`, over the censuses up to that one. One that only has ever more
// structures is level, since what holds those is to blame, unless it is asked for `however`.
Growth GrowthOf(const History& history, size_t last, int64_t node, bool however = false);

}  // namespace weft::verdict

#endif  // WEFT_VERDICT_SERIES_GROWTH_H_
