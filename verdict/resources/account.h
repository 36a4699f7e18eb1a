#ifndef WEFT_VERDICT_RESOURCES_ACCOUNT_H_
#define WEFT_VERDICT_RESOURCES_ACCOUNT_H_

#include <optional>

#include "capture/capture.h"
#include "verdict/judgement/judgement.h"

namespace weft::verdict {

// The parts of the latest footprint, and which of them grow.
std::optional<MemoryAccount> AccountOf(const Capture& capture);

// Whether the unexplained part grows by so much that it could be a leak which no hook sees.
bool MayHideLeak(const MemoryAccount& account);

}  // namespace weft::verdict

#endif  // WEFT_VERDICT_RESOURCES_ACCOUNT_H_
