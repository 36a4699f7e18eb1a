#include "agent/resources/limits.h"

#include <dirent.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "absl/strings/numbers.h"
#include "base/system/system_files.h"

namespace weft::agent {
namespace {

// A capture's figures must fit a double.
constexpr int64_t kNoLimit = int64_t{1} << 50;

void KeepNearer(std::optional<ResourceLimit>& nearest, LimitKind kind, const char* name,
                std::optional<int64_t> most, std::optional<int64_t> used) {
  if (!most || !used || *most >= kNoLimit) return;
  if (!nearest || *most - *used < nearest->most - nearest->used)
    nearest = {kind, name, *most, std::max<int64_t>(*used, 0)};
}

int64_t SoftLimit(int resource) {
  rlimit limit{};
  getrlimit(resource, &limit);
  return static_cast<int64_t>(std::min<rlim_t>(limit.rlim_cur, kNoLimit));
}

}  // namespace

std::optional<std::vector<int>> OpenDescriptors() {
  const std::unique_ptr<DIR, int (*)(DIR*)> folder(opendir("/proc/self/fd"), closedir);
  if (folder == nullptr) return std::nullopt;
  std::vector<int> open;
  while (const dirent* entry = readdir(folder.get())) {
    int number = 0;
    if (absl::SimpleAtoi(entry->d_name, &number) && number != dirfd(folder.get()))
      open.push_back(number);
  }
  std::ranges::sort(open);
  return open;
}

ResourceLimit DescriptorLimit(int64_t open) {
  return {LimitKind::kDescriptors, "ulimit -n", SoftLimit(RLIMIT_NOFILE), open};
}

std::optional<int64_t> ThreadCount(const std::string& root) {
  return NumberIn(root + "/proc/self/status", "Threads:");
}

std::optional<ResourceLimit> ThreadLimit(const std::string& root) {
  constexpr LimitKind kKind = LimitKind::kThreads;
  const std::optional<int64_t> own = ThreadCount(root);
  std::optional<ResourceLimit> nearest;
  // The user's other processes count too, but are not known.
  if (getuid() != 0) KeepNearer(nearest, kKind, "ulimit -u", SoftLimit(RLIMIT_NPROC), own);
  KeepNearer(nearest, kKind, "kernel.threads-max", NumberIn(root + "/proc/sys/kernel/threads-max"),
             own);
  KeepNearer(nearest, kKind, "kernel.pid_max", NumberIn(root + "/proc/sys/kernel/pid_max"), own);
  // A stack and its guard are two mappings.
  if (const auto mappings = NumberIn(root + "/proc/sys/vm/max_map_count"))
    KeepNearer(nearest, kKind, "half of vm.max_map_count", *mappings / 2, own);
  for (const ControlGroup& group : ControlGroups("pids", root)) {
    KeepNearer(nearest, kKind, "the control group's pids.max", NumberIn(group.folder + "/pids.max"),
               NumberIn(group.folder + "/pids.current"));
  }
  return nearest;
}

std::optional<ResourceLimit> MappingLimit(const std::string& root) {
  std::optional<ResourceLimit> limit;
  KeepNearer(limit, LimitKind::kMappings, "vm.max_map_count",
             NumberIn(root + "/proc/sys/vm/max_map_count"),
             std::ssize(LinesOf(root + "/proc/self/maps")));
  return limit;
}

std::optional<ResourceLimit> MemoryLimit(const std::string& root) {
  std::optional<ResourceLimit> nearest;
  const auto total = NumberIn(root + "/proc/meminfo", "MemTotal:");
  if (const auto available = NumberIn(root + "/proc/meminfo", "MemAvailable:");
      total && available) {
    KeepNearer(nearest, LimitKind::kMemory, "the machine's memory", *total << 10,
               (*total - *available) << 10);
  }
  for (const ControlGroup& group : ControlGroups("memory", root)) {
    const std::string files = group.folder + "/memory.";
    std::optional<int64_t> used = NumberIn(files + (group.v2 ? "current" : "usage_in_bytes"));
    if (!used) continue;
    for (const std::string list : {"inactive_file ", "active_file "})
      *used -= NumberIn(files + "stat", group.v2 ? list : "total_" + list).value_or(0);
    KeepNearer(nearest, LimitKind::kMemory, "the control group's memory",
               NumberIn(files + (group.v2 ? "max" : "limit_in_bytes")), used);
  }
  return nearest;
}

}  // namespace weft::agent
