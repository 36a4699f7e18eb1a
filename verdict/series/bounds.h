#ifndef WEFT_VERDICT_SERIES_BOUNDS_H_
#define WEFT_VERDICT_SERIES_BOUNDS_H_

#include <cstdint>
#include <optional>
#include <string>

#include "verdict/series/growth.h"
#include "verdict/series/history.h"

namespace weft::verdict {

// What will stop a growing node, as in `the check at a.B:12`. A bound counts only while the
// structure is within it, and if the heap has room for the structure when it is full.
std::optional<std::string> BoundOn(const History& history, int64_t node, const Growth& growth,
                                   const Ownership& ownership, int64_t most_bytes);

}  // namespace weft::verdict

#endif  // WEFT_VERDICT_SERIES_BOUNDS_H_
