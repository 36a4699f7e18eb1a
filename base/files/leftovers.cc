#include "base/files/leftovers.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <ctime>
#include <utility>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/ascii.h"
#include "absl/strings/strip.h"
#include "base/files/files.h"

namespace weft {
namespace {

// Long enough for a writer whose process cannot be seen, as in another container.
constexpr time_t kQuietSeconds = 60;

// Version 0.1 used the prefix and six characters, and no lock. A user's `.weft-config` has such a
// name too, so only the contents tell: a capture, or MemDefender's table.
constexpr size_t kBareNameLetters = 6;
constexpr std::string_view kOwnOpenings[] = {R"({"format":"weft-capture")",
                                             "Source,Class,#AliveObjects,"};

bool HasOwnOpening(int file) {
  std::array<char, 64> start = {};
  if (read(file, start.data(), start.size()) <= 0) return false;
  return std::ranges::any_of(kOwnOpenings, [&](std::string_view opening) {
    return std::string_view(start.data(), start.size()).starts_with(opening);
  });
}

std::vector<std::string> EntriesOrNone(const std::string& folder) {
  return ListFolder(folder).value_or(std::vector<std::string>());
}

// Compares names, because to follow each descriptor could hang on a dead file server.
bool IsOpenSomewhere(std::string_view name) {
  for (const std::string& process : EntriesOrNone("/proc")) {
    if (!absl::ascii_isdigit(process.back())) continue;
    for (const std::string& link : EntriesOrNone(process + "/fd")) {
      std::array<char, PATH_MAX> target;
      const ssize_t size = readlink(link.c_str(), target.data(), target.size());
      if (size > 0 && std::string_view(target.data(), size).ends_with(name)) return true;
    }
  }
  return false;
}

void RemoveIfAbandoned(const std::string& path) {
  const std::string_view name = std::string_view(path).substr(path.rfind('/') + 1);
  std::string_view letters = name;
  if (!absl::ConsumePrefix(&letters, kPendingPrefix)) return;
  const bool marked = absl::ConsumeSuffix(&letters, kPendingSuffix);
  if (letters.empty() || !std::ranges::all_of(letters, absl::ascii_isalnum)) return;
  if (!marked && letters.size() != kBareNameLetters) return;

  struct stat info = {};
  if (lstat(path.c_str(), &info) != 0 || !S_ISREG(info.st_mode)) return;
  const int file = open(path.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
  if (file < 0) return;
  absl::Cleanup closer = [file] { close(file); };
  if (!marked && ((info.st_mode & ACCESSPERMS) != 0600 || !HasOwnOpening(file))) return;
  const bool locked = flock(file, LOCK_SH | LOCK_NB) == 0;
  if (!locked && errno == EWOULDBLOCK) return;
  std::move(closer).Invoke();
  // A writer locks before its first byte.
  const bool surely_dead = marked && locked && info.st_size > 0;
  if (surely_dead || (time(nullptr) - info.st_mtime > kQuietSeconds && !IsOpenSomewhere(name))) {
    unlink(path.c_str());
  }
}

}  // namespace

void RemoveLeftovers(const std::string& folder) {
  for (const std::string& path : EntriesOrNone(folder)) RemoveIfAbandoned(path);
}

}  // namespace weft
