#include "agent/assertions/quiet.h"

#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>
#include <thread>

#include "base/system/system_calls.h"

namespace weft::agent {
namespace {

// How the names of the JVM's own threads start that work beside the program.
constexpr std::string_view kJvmThreads[] = {"C1 Compiler", "C2 Compiler", "JVMCI", "G1 ", "Weft"};

// The kernel shows a thread as running as soon as it is woken, and the JVM only once it has run.
bool IsAnotherRunning() {
  const std::string own = std::to_string(ThreadId());
  std::error_code error;
  for (std::filesystem::directory_iterator task("/proc/self/task", error), end;
       !error && task != end; task.increment(error)) {
    std::string stat;
    std::getline(std::ifstream(task->path() / "stat"), stat);
    const size_t name_end = stat.rfind(')');
    if (task->path().filename() == own || name_end == stat.npos ||
        stat.substr(name_end, 3) != ") R")
      continue;
    const std::string_view name = std::string_view(stat).substr(stat.find('(') + 1);
    if (std::ranges::none_of(kJvmThreads,
                             [&](std::string_view start) { return name.starts_with(start); }))
      return true;
  }
  return false;
}

}  // namespace

void AwaitQuiet(std::chrono::milliseconds patience) {
  const auto give_up = std::chrono::steady_clock::now() + patience;
  while (IsAnotherRunning() && std::chrono::steady_clock::now() < give_up)
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
}

}  // namespace weft::agent
