#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <optional>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/string_view.h"
#include "cli/run/java_command.h"
#include "weaver/stack_room.h"

namespace weft {
namespace {

constexpr char kLauncherOptions[] = "JDK_JAVA_OPTIONS";

// The second, which the launcher passes over, leaves the JVM's own setting as it was.
std::vector<std::string> StackOptions(int64_t bytes) {
  const auto kibibytes = [](int64_t size) { return (size + 1023) >> 10; };
  return {absl::StrCat("-Xss", kibibytes(WovenStackBytes(bytes)), "k"),
          absl::StrCat("-XX:ThreadStackSize=", kibibytes(bytes))};
}

bool TakesNextWord(std::string_view option) {
  constexpr std::string_view kOptions[] = {
      "-cp",           "-classpath",     "--class-path",          "-p",
      "--module-path", "--add-modules",  "--add-opens",           "--add-exports",
      "--add-reads",   "--patch-module", "--enable-native-access"};
  return std::ranges::count(kOptions, option) > 0;
}

}  // namespace

void EnlargeMainStack(JavaCommand& command) {
  if (!StackRoomIsFree()) return;
  std::vector<std::string>& words = command.words;
  int64_t bytes = std::max(kDefaultStackBytes, StackBytesInEnvironment());
  if (std::filesystem::path(words.front()).filename() != "java") {
    const std::string_view own = absl::NullSafeStringView(std::getenv(kLauncherOptions));
    command.variables.push_back(absl::StrCat(kLauncherOptions, "=", own, own.empty() ? "" : " ",
                                             absl::StrJoin(StackOptions(bytes), " ")));
    return;
  }
  // Only as far as the words are surely the JVM's, and not the program's.
  ptrdiff_t at = 1;
  for (ptrdiff_t i = 1;
       i < std::ssize(words) && words[i].starts_with('-') && !words[i].starts_with("--module=");
       ++i) {
    if (const std::optional<int64_t> own = StackBytesOf(words[i])) {
      // A smaller -XX:ThreadStackSize leaves the main thread as it is.
      bytes = words[i].starts_with("-Xss") ? *own : std::max(bytes, *own);
      at = i + 1;
    }
    if (TakesNextWord(words[i])) ++i;
  }
  const std::vector<std::string> options = StackOptions(bytes);
  words.insert(words.begin() + at, options.begin(), options.end());
}

}  // namespace weft
