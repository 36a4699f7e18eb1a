#ifndef WEFT_AGENT_RESOURCES_FOOTPRINT_H_
#define WEFT_AGENT_RESOURCES_FOOTPRINT_H_

#include <cstdint>
#include <optional>
#include <span>

#include "agent/jvm/hotspot.h"
#include "agent/resources/samples/acquisitions.h"
#include "capture/resource_series.h"

namespace weft::agent {

// Splits the process's resident memory into parts. It asks the kernel about a few megabytes at a
// time: /proc/self/smaps would hold up the program's own mappings while it walks the whole heap.
class FootprintMeter {
 public:
  FootprintMeter(const HotSpot& hotspot, int java_version)
      : hotspot_(hotspot), java_version_(java_version) {}

  // `samples` give the direct and native memory. Empty if /proc cannot be read, or the heap found.
  std::optional<Footprint> Measure(std::span<const Acquisition> samples, int64_t metaspace);

 private:
  const HotSpot& hotspot_;
  const int java_version_;
  std::optional<std::pair<uint64_t, uint64_t>> heap_;  // Its start and end.
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_RESOURCES_FOOTPRINT_H_
