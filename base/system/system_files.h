#ifndef WEFT_BASE_SYSTEM_SYSTEM_FILES_H_
#define WEFT_BASE_SYSTEM_SYSTEM_FILES_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// What Linux tells a process in /proc and /sys.
namespace weft {

// None if the file cannot be read.
std::vector<std::string> LinesOf(const std::string& path);

// The number after `key` at the start of a line.
std::optional<int64_t> NumberIn(const std::string& path, std::string_view key = "");

struct ControlGroup {
  std::string folder;  // It may not exist.
  bool v2 = false;
};

// This process's group and all above it, for `memory` or `pids`.
std::vector<ControlGroup> ControlGroups(const std::string& controller, const std::string& root);

// What this process may still take, of the machine's memory and of its container's. `root` is the
// folder that has /proc and /sys.
std::optional<int64_t> FreeMemoryBytes(const std::string& root = "");

}  // namespace weft

#endif  // WEFT_BASE_SYSTEM_SYSTEM_FILES_H_
