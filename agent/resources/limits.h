#ifndef WEFT_AGENT_RESOURCES_LIMITS_H_
#define WEFT_AGENT_RESOURCES_LIMITS_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "capture/resource_series.h"

// What Linux allows this process, and how much of that it uses. `root` is the folder that has /proc
// and /sys. Each limit is the nearest of its kind, and is empty if the files cannot be read.
namespace weft::agent {

// Ascending. Empty if they cannot be listed, as when none is left to list them with.
std::optional<std::vector<int>> OpenDescriptors();
ResourceLimit DescriptorLimit(int64_t open);

std::optional<int64_t> ThreadCount(const std::string& root = "");
std::optional<ResourceLimit> ThreadLimit(const std::string& root = "");

std::optional<ResourceLimit> MappingLimit(const std::string& root = "");

// Pages of files that the kernel can simply drop do not count as used.
std::optional<ResourceLimit> MemoryLimit(const std::string& root = "");

}  // namespace weft::agent

#endif  // WEFT_AGENT_RESOURCES_LIMITS_H_
