#include "agent/inject/safe_count.h"

#include <sys/resource.h>

#include <algorithm>
#include <fstream>

namespace weft::agent {
namespace {

constexpr uint64_t kPartOfLimit = 4;
constexpr uint64_t kMostThreadsOrDescriptors = 1000;
constexpr uint64_t kMostLoaders = 10'000;
constexpr uint64_t kMostMemory = 256 << 20;
constexpr uint64_t kMetaspaceOfLoader = 8 << 10;  // About 6 KiB on JDK 8 and 25.
constexpr uint64_t kUnknownHeapBytes = 256 << 20;

uint64_t SoftLimit(int resource) {
  rlimit limit{};
  return getrlimit(resource, &limit) == 0 ? limit.rlim_cur : UINT64_MAX;
}

uint64_t TaskLimit() {
  uint64_t least = SoftLimit(RLIMIT_NPROC);
  for (const char* path : {"/sys/fs/cgroup/pids.max", "/sys/fs/cgroup/pids/pids.max"}) {
    if (uint64_t tasks = 0; std::ifstream(path) >> tasks) least = std::min(least, tasks);
  }
  return least;
}

uint64_t SizeFlag(const HotSpot& hotspot, std::string_view name, uint64_t unset) {
  const auto* const bytes = hotspot.Flag<uint64_t>(name);
  return bytes == nullptr || *bytes == 0 ? unset : *bytes;
}

int64_t PartOf(uint64_t limit, uint64_t most) {
  return static_cast<int64_t>(std::min(limit / kPartOfLimit, most));
}

}  // namespace

int64_t SafeCount(Resource resource, int64_t each_bytes, const HotSpot& hotspot) {
  // It is the default limit of direct memory, and stands for the size of the container.
  const uint64_t heap = SizeFlag(hotspot, "MaxHeapSize", kUnknownHeapBytes);
  switch (resource) {
    case Resource::kClassLoaders:
      return PartOf(
          std::min(SizeFlag(hotspot, "MaxMetaspaceSize", heap), heap) / kMetaspaceOfLoader,
          kMostLoaders);
    case Resource::kThreads:
      return PartOf(TaskLimit(), kMostThreadsOrDescriptors);
    case Resource::kDescriptors:
      return PartOf(SoftLimit(RLIMIT_NOFILE), kMostThreadsOrDescriptors);
    case Resource::kDirect:
      return PartOf(SizeFlag(hotspot, "MaxDirectMemorySize", heap), kMostMemory) / each_bytes;
    case Resource::kNative:
      return PartOf(heap, kMostMemory) / each_bytes;
    case Resource::kHeap:
      break;
  }
  return INT64_MAX;
}

}  // namespace weft::agent
