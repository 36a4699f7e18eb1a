#ifndef WEFT_VERDICT_JOINDER_H_
#define WEFT_VERDICT_JOINDER_H_

#include <vector>

#include "verdict/hearing.h"
#include "verdict/suspects.h"

namespace weft::verdict {

// Adds the leaks off the heap to those on it. What leaks together is one finding, under the first
// of its resources.
void AddResourceFindings(const CaseFile& file, std::vector<ResourceSuspect> suspects,
                         Hearing& hearing);

}  // namespace weft::verdict

#endif  // WEFT_VERDICT_JOINDER_H_
