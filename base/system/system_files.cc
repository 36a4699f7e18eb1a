#include "base/system/system_files.h"

#include <algorithm>
#include <fstream>
#include <sstream>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"

namespace weft {
namespace {

int64_t RoomInControlGroups(const std::string& root) {
  int64_t room = INT64_MAX;
  for (const auto& [folder, v2] : ControlGroups("memory", root)) {
    const std::string files = folder + "/memory.";
    for (const char* name : {v2 ? "max" : "limit_in_bytes", "high"}) {
      if (const std::optional<int64_t> limit = NumberIn(files + name)) {
        const int64_t used = NumberIn(files + (v2 ? "current" : "usage_in_bytes")).value_or(*limit);
        room = std::min(room, *limit - used);
      }
    }
  }
  return room;
}

}  // namespace

std::vector<std::string> LinesOf(const std::string& path) {
  std::ifstream file(path);
  std::vector<std::string> lines;
  for (std::string line; std::getline(file, line);) lines.push_back(line);
  return lines;
}

std::optional<int64_t> NumberIn(const std::string& path, std::string_view key) {
  for (const std::string& line : LinesOf(path)) {
    int64_t number = 0;
    if (line.starts_with(key) && std::istringstream(line.substr(key.size())) >> number)
      return number;
  }
  return std::nullopt;
}

// A container sees its own group at the top, though the kernel may name it by a longer path.
std::vector<ControlGroup> ControlGroups(const std::string& controller, const std::string& root) {
  std::vector<ControlGroup> groups;
  for (const std::string& line : LinesOf(root + "/proc/self/cgroup")) {
    const std::vector<std::string> parts = absl::StrSplit(line, absl::MaxSplits(':', 2));
    if (parts.size() < 3 || !(parts[1].empty() || absl::StrContains(parts[1], controller)))
      continue;
    const bool v2 = parts[1].empty();
    for (std::string group = parts[2];; group.resize(group.rfind('/'))) {
      groups.push_back(
          {absl::StrCat(root, "/sys/fs/cgroup", v2 ? "" : "/" + controller, group), v2});
      if (!absl::StrContains(group, '/')) break;
    }
  }
  return groups;
}

std::optional<int64_t> FreeMemoryBytes(const std::string& root) {
  const std::optional<int64_t> available = NumberIn(root + "/proc/meminfo", "MemAvailable:");
  if (!available) return std::nullopt;
  return std::min(*available * 1024, RoomInControlGroups(root));
}

}  // namespace weft
