#include "capture/runs/processes.h"

#include <unistd.h>

#include <ctime>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/time/clock.h"
#include "base/files/files.h"

namespace weft {
namespace {

// For the clock's ticks, and for small corrections to it.
constexpr absl::Duration kClockSlack = absl::Seconds(2);

// Reads proc(5)'s `stat`. Its second field, the name, may hold spaces and brackets.
std::optional<ProcessInfo> ReadStat(const std::string& folder) {
  constexpr size_t kStartField = 22 - 3;
  const std::string stat = ReadFileStart(folder + "/stat", 1024).value_or("");
  const size_t open = stat.find(" (");
  const size_t close = stat.rfind(')');
  if (open == stat.npos || close == stat.npos) return std::nullopt;
  const std::vector<std::string_view> from_third =
      absl::StrSplit(std::string_view(stat).substr(close + 1), ' ', absl::SkipEmpty());
  ProcessInfo process{.name = stat.substr(open + 2, close - open - 2)};
  if (from_third.size() <= kStartField || !absl::SimpleAtoi(stat.substr(0, open), &process.pid) ||
      !absl::SimpleAtoi(from_third[1], &process.parent) ||
      !absl::SimpleAtoi(from_third[kStartField], &process.start_ticks)) {
    return std::nullopt;
  }
  process.ended = from_third[0] == "Z";
  return process;
}

}  // namespace

std::optional<ProcessInfo> FindProcess(int64_t pid) {
  return ReadStat(absl::StrCat("/proc/", pid));
}

std::optional<ProcessInfo> FindThread(int64_t pid, std::string_view name) {
  for (const std::string& folder :
       ListFolder(absl::StrCat("/proc/", pid, "/task")).value_or(std::vector<std::string>())) {
    if (std::optional<ProcessInfo> thread = ReadStat(folder); thread && thread->name == name) {
      return thread;
    }
  }
  return std::nullopt;
}

bool RunsHotSpot(int64_t pid) { return FindThread(pid, "VM Thread").has_value(); }

bool JvmIsRunning(int64_t pid, int64_t seen_ms) {
  const std::optional<ProcessInfo> process = FindProcess(pid);
  timespec uptime{};
  if (!process || process->ended || clock_gettime(CLOCK_BOOTTIME, &uptime) != 0) return false;
  const absl::Time start = absl::Now() - absl::DurationFromTimespec(uptime) +
                           absl::Seconds(process->start_ticks) / sysconf(_SC_CLK_TCK);
  // One that started later has merely been given the same id.
  return start <= absl::FromUnixMillis(seen_ms) + kClockSlack && RunsHotSpot(pid);
}

std::string UniqueName(const ProcessInfo& process) {
  return absl::StrCat(process.pid, "-", process.start_ticks, "-",
                      ReadFileStart("/proc/sys/kernel/random/boot_id", 8).value_or("0"));
}

bool IsAlive(std::string_view name) {
  int64_t pid = 0;
  if (!absl::SimpleAtoi(name.substr(0, name.find('-')), &pid)) return false;
  const std::optional<ProcessInfo> process = FindProcess(pid);
  return process && !process->ended && UniqueName(*process) == name;
}

}  // namespace weft
