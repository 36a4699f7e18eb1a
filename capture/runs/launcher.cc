#include "capture/runs/launcher.h"

#include <unistd.h>

#include <optional>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "base/files/files.h"
#include "capture/runs/processes.h"

namespace weft {
namespace {

constexpr int kMostAncestors = 64;
// A Gradle daemon serves many builds, and has a new thread of this name for each.
constexpr std::string_view kThreadOfOneBuild = "Cancel handler";

bool IsShellCommand(int64_t pid) {
  const std::vector<std::string> words = absl::StrSplit(
      ReadFileStart(absl::StrCat("/proc/", pid, "/cmdline"), 256).value_or(""), '\0');
  return words.size() > 2 && words[0].ends_with("sh") && words[1] == "-c";
}

}  // namespace

RunTies TiesToLauncher() {
  RunTies ties;
  bool direct = true;
  std::optional<ProcessInfo> ancestor = FindProcess(getppid());
  for (int i = 0; ancestor && i < kMostAncestors; ++i, ancestor = FindProcess(ancestor->parent)) {
    if (ancestor->name == "weft") return {.id = UniqueName(*ancestor)};
    if (!ties.id.empty() || !ties.under.empty()) continue;
    if (ancestor->name == "java") {
      (direct ? ties.id : ties.under) =
          UniqueName(FindThread(ancestor->pid, kThreadOfOneBuild).value_or(*ancestor));
    } else {
      direct = direct && IsShellCommand(ancestor->pid);
    }
  }
  return ties;
}

}  // namespace weft
