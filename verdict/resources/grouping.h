#ifndef WEFT_VERDICT_RESOURCES_GROUPING_H_
#define WEFT_VERDICT_RESOURCES_GROUPING_H_

#include <vector>

#include "verdict/heap/heap_leaks.h"
#include "verdict/resources/suspects.h"

namespace weft::verdict {

// Adds the leaks off the heap to those on it. What leaks together is one finding, under the first
// of its resources.
void AddResourceFindings(const Evidence& evidence, std::vector<ResourceSuspect> suspects,
                         Findings& found);

}  // namespace weft::verdict

#endif  // WEFT_VERDICT_RESOURCES_GROUPING_H_
