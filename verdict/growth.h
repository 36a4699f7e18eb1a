#ifndef WEFT_VERDICT_GROWTH_H_
#define WEFT_VERDICT_GROWTH_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/trend.h"
#include "verdict/history.h"

// Whether one structure grows of itself.
namespace weft::verdict {

struct Growth {
  double Bytes() const { return to.bytes - from.bytes; }
  double Entries() const { return to.entries - from.entries; }
  // By the wall clock.
  double Pace() const { return BytesPerSecond() / Bytes() * Entries(); }  // Entries a second.
  double BytesPerSecond() const;

  Course course = Course::kLevel;
  Reading from;
  Reading to;
  bool never_fell = false;
};

// A leak keeps pace with time, or with the load, for which allocation stands.
Trend TrendInRun(const Readings& readings, const std::vector<double>& amounts);

// For a node of the snapshot `last`, over the censuses up to that one.
Growth GrowthOf(const History& history, size_t last, int64_t node);

}  // namespace weft::verdict

#endif  // WEFT_VERDICT_GROWTH_H_
