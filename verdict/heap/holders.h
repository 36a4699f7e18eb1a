#ifndef WEFT_VERDICT_HEAP_HOLDERS_H_
#define WEFT_VERDICT_HEAP_HOLDERS_H_

#include <cstdint>
#include <vector>

#include "heap/census.h"
#include "verdict/judgement/judgement.h"
#include "verdict/series/ownership.h"

namespace weft::verdict {

// The nodes that each hold a hundredth of the heap or more, and not just by way of one of the
// others. The heaviest first.
std::vector<int64_t> HeavyStructures(const Census& census);

// `nodes` are those of one holder, the chief first.
Structure StructureAt(const Census& census, const std::string& holder, std::vector<int64_t> nodes);

// The first few heavy structures, with the ones that have one holder together.
std::vector<Holder> LargestHolders(const Census& census, const Ownership& ownership,
                                   const std::vector<FieldUse>& adds);

}  // namespace weft::verdict

#endif  // WEFT_VERDICT_HEAP_HOLDERS_H_
