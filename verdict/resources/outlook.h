#ifndef WEFT_VERDICT_RESOURCES_OUTLOOK_H_
#define WEFT_VERDICT_RESOURCES_OUTLOOK_H_

#include <optional>

#include "capture/resource_series.h"
#include "verdict/resources/resource_lines.h"

namespace weft::verdict {

// The limit that a line's growth reaches first.
struct Outlook {
  ResourceLimit limit;
  double room = 0;  // How much more the line can acquire, in its own unit.
};

struct MetaspaceGrowth {
  int64_t bytes = 0;  // In use. 0 if that is not known.
  double per_second = 0;
};

MetaspaceGrowth MetaspaceOver(const ResourceLine& line, const ResourceSeries& series);

// Empty if no limit is known to apply.
std::optional<Outlook> OutlookOf(const ResourceLine& line, const ResourceSeries& series);

}  // namespace weft::verdict

#endif  // WEFT_VERDICT_RESOURCES_OUTLOOK_H_
