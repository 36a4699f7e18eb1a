#ifndef WEFT_VERDICT_HEAP_FEEDERS_H_
#define WEFT_VERDICT_HEAP_FEEDERS_H_

#include <cstdint>
#include <span>

#include "capture/capture.h"
#include "verdict/judgement/judgement.h"
#include "verdict/series/ownership.h"

namespace weft::verdict {

// Says which lines feed the structures at `nodes`, the chief first, and with what. `leak` has
// its holder and its figures, and gets its place, type, sites, stacks and path.
void FindFeeders(const Capture& capture, const Snapshot& snapshot, std::span<const int64_t> nodes,
                 const Ownership& ownership, Leak& leak);

// What the capture's table of sites has for one of a leak's.
int64_t LiveBytesInRows(const Capture& capture, const LeakSite& site);

}  // namespace weft::verdict

#endif  // WEFT_VERDICT_HEAP_FEEDERS_H_
