#include "agent/census/fork_room.h"

#include <algorithm>
#include <fstream>
#include <sstream>
#include <string_view>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"

namespace weft::agent {
namespace {

std::vector<std::string> LinesOf(const std::string& path) {
  std::ifstream file(path);
  std::vector<std::string> lines;
  for (std::string line; std::getline(file, line);) lines.push_back(line);
  return lines;
}

// The number after `key` at the start of a line.
std::optional<int64_t> NumberIn(const std::string& path, std::string_view key = "") {
  for (const std::string& line : LinesOf(path)) {
    int64_t number = 0;
    if (line.starts_with(key) && std::istringstream(line.substr(key.size())) >> number)
      return number;
  }
  return std::nullopt;
}

bool IsPrivate(uint64_t address, const std::string& root) {
  for (const std::string& line : LinesOf(root + "/proc/self/maps")) {
    const std::vector<std::string_view> words = absl::StrSplit(line, absl::ByAnyChar("- "));
    uint64_t end = 0;
    if (words.size() < 2 || !absl::SimpleHexAtoi(words[1], &end) || end <= address) continue;
    // Huge pages come from a pool of their own, which has none to spare.
    return line.at(line.find(' ') + 4) == 'p' && !absl::StrContains(line, "hugepage");
  }
  return false;
}

// A container sees its own group at the top, though the kernel may name it by a longer path.
int64_t RoomInControlGroups(const std::string& root) {
  int64_t room = INT64_MAX;
  for (const std::string& line : LinesOf(root + "/proc/self/cgroup")) {
    const std::vector<std::string> parts = absl::StrSplit(line, absl::MaxSplits(':', 2));
    if (parts.size() < 3 || !(parts[1].empty() || absl::StrContains(parts[1], "memory"))) continue;
    const bool v2 = parts[1].empty();
    for (std::string group = parts[2];; group.resize(group.rfind('/'))) {
      const std::string files =
          absl::StrCat(root, "/sys/fs/cgroup", v2 ? "" : "/memory", group, "/memory.");
      for (const char* name : {v2 ? "max" : "limit_in_bytes", "high"}) {
        if (const std::optional<int64_t> limit = NumberIn(files + name)) {
          const int64_t used =
              NumberIn(files + (v2 ? "current" : "usage_in_bytes")).value_or(*limit);
          room = std::min(room, *limit - used);
        }
      }
      if (!absl::StrContains(group, '/')) break;
    }
  }
  return room;
}

}  // namespace

std::optional<int64_t> BytesToFork(uint64_t heap_start, const std::string& root) {
  // Under strict accounting the copy is charged in full, and the JVM might be refused its next
  // page.
  constexpr int64_t kStrictOvercommit = 2;
  const std::optional<int64_t> resident = NumberIn(root + "/proc/self/status", "RssAnon:");
  const std::optional<int64_t> available = NumberIn(root + "/proc/meminfo", "MemAvailable:");
  if (!resident || !available || !IsPrivate(heap_start, root) ||
      NumberIn(root + "/proc/sys/vm/overcommit_memory") == kStrictOvercommit) {
    return std::nullopt;
  }
  const int64_t bytes = *resident * 1024;
  // A quarter more, for the walk's own memory and for what the program goes on to need.
  const int64_t room = std::min(*available * 1024, RoomInControlGroups(root));
  return bytes + bytes / 4 <= room ? std::optional(bytes) : std::nullopt;
}

}  // namespace weft::agent
