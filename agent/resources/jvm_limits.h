#ifndef WEFT_AGENT_RESOURCES_JVM_LIMITS_H_
#define WEFT_AGENT_RESOURCES_JVM_LIMITS_H_

#include <jni.h>

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "agent/jvm/hotspot.h"
#include "agent/resources/samples/acquisitions.h"
#include "capture/resource_series.h"

namespace weft::agent {

struct Usage {
  std::span<const Acquisition> samples;
  std::optional<int64_t> descriptors;
  int64_t metaspace_bytes = 0;
  int64_t most_heap_bytes = 0;
};

// The limits that Linux and the JVM's options set, and that can be read just now.
std::vector<ResourceLimit> LimitsOf(JNIEnv* jni, const HotSpot& hotspot, const Usage& usage);

}  // namespace weft::agent

#endif  // WEFT_AGENT_RESOURCES_JVM_LIMITS_H_
