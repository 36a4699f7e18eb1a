#ifndef WEFT_AGENT_INJECT_SAFE_COUNT_H_
#define WEFT_AGENT_INJECT_SAFE_COUNT_H_

#include <cstdint>

#include "agent/jvm/hotspot.h"
#include "specs/config/resources.h"

namespace weft::agent {

// How many of a resource may be injected while the program keeps most of what its limits allow.
int64_t SafeCount(Resource resource, int64_t each_bytes, const HotSpot& hotspot);

}  // namespace weft::agent

#endif  // WEFT_AGENT_INJECT_SAFE_COUNT_H_
