#include "cli/capture_writer.h"

#include <unistd.h>

#include <ctime>
#include <fstream>
#include <optional>
#include <string_view>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/time/clock.h"

namespace weft {
namespace {

// For the clock's ticks, and for small corrections to it.
constexpr absl::Duration kClockSlack = absl::Seconds(2);

// From field 22 of proc(5)'s `stat`. Field 2, the name, may hold spaces and brackets.
std::optional<absl::Time> ProcessStart(const std::string& process) {
  std::string stat;
  std::getline(std::ifstream(process + "/stat"), stat, '\0');
  const std::vector<std::string_view> from_third =
      absl::StrSplit(std::string_view(stat).substr(stat.rfind(')') + 1), ' ', absl::SkipEmpty());
  constexpr size_t kStart = 22 - 3;
  int64_t ticks = 0;
  timespec uptime{};
  if (from_third.size() <= kStart || !absl::SimpleAtoi(from_third[kStart], &ticks) ||
      clock_gettime(CLOCK_BOOTTIME, &uptime) != 0) {
    return std::nullopt;
  }
  return absl::Now() - absl::DurationFromTimespec(uptime) +
         absl::Seconds(ticks) / sysconf(_SC_CLK_TCK);
}

// A process that has ended, and is not yet waited for, maps nothing.
bool MapsJvm(const std::string& process) {
  std::ifstream maps(process + "/maps");
  for (std::string line; std::getline(maps, line);) {
    if (absl::StrContains(line, "/libjvm.so")) return true;
  }
  return false;
}

}  // namespace

CaptureWriter WriterOf(const std::string& capture) {
  const std::vector<std::string_view> parts = absl::StrSplit(
      std::string_view(capture).substr(capture.rfind('/') + 1), absl::ByAnyChar("-."));
  int64_t pid = 0;
  int64_t start_ms = 0;
  if (parts.size() < 3 || !absl::SimpleAtoi(parts[1], &pid) ||
      !absl::SimpleAtoi(parts[2], &start_ms)) {
    return {};
  }
  return {pid, absl::FromUnixMillis(start_ms)};
}

bool WriterIsRunning(const std::string& capture) {
  const CaptureWriter writer = WriterOf(capture);
  const std::string process = absl::StrCat("/proc/", writer.pid);
  // One that started later has merely been given the same id.
  const std::optional<absl::Time> start = ProcessStart(process);
  return start && *start <= writer.start + kClockSlack && MapsJvm(process);
}

}  // namespace weft
