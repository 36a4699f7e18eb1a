#include "agent/census/schedule/fork_room.h"

#include <string_view>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "base/system/system_files.h"

namespace weft::agent {
namespace {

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

}  // namespace

std::optional<int64_t> BytesToFork(uint64_t heap_start, const std::string& root) {
  // Under strict accounting the copy is charged in full, and the JVM might be refused its next
  // page.
  constexpr int64_t kStrictOvercommit = 2;
  const std::optional<int64_t> resident = NumberIn(root + "/proc/self/status", "RssAnon:");
  const std::optional<int64_t> room = FreeMemoryBytes(root);
  if (!resident || !room || !IsPrivate(heap_start, root) ||
      NumberIn(root + "/proc/sys/vm/overcommit_memory") == kStrictOvercommit) {
    return std::nullopt;
  }
  const int64_t bytes = *resident * 1024;
  // A quarter more, for the walk's own memory and for what the program goes on to need.
  return bytes + bytes / 4 <= *room ? std::optional(bytes) : std::nullopt;
}

}  // namespace weft::agent
