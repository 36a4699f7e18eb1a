#ifndef WEFT_CAPTURE_RUNS_PROCESSES_H_
#define WEFT_CAPTURE_RUNS_PROCESSES_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// What /proc tells anyone, even of a process that has capabilities or is another user's.
namespace weft {

struct ProcessInfo {
  int64_t pid = 0;
  int64_t parent = 0;
  std::string name;         // Of its executable or thread, cut to 15 bytes.
  int64_t start_ticks = 0;  // Since the machine booted.
  bool ended = false;       // It is only waiting for its parent to notice.
};

// Also takes a thread's id. Empty if there is none, or it is hidden from us.
std::optional<ProcessInfo> FindProcess(int64_t pid);

// The first of the process's threads that has this name.
std::optional<ProcessInfo> FindThread(int64_t pid, std::string_view name);

// Whether a HotSpot JVM runs in the process.
bool RunsHotSpot(int64_t pid);

// Whether the JVM that had this id at that time, since the Unix epoch, still runs. False also for
// one that cannot be seen from here, as in another container.
bool JvmIsRunning(int64_t pid, int64_t seen_ms);

// `PID-TICKS-BOOT`, which no other process or thread has had, on any machine.
std::string UniqueName(const ProcessInfo& process);

// Whether `name` is the unique name of something that still runs.
bool IsAlive(std::string_view name);

}  // namespace weft

#endif  // WEFT_CAPTURE_RUNS_PROCESSES_H_
