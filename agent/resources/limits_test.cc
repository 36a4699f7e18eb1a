#include "agent/resources/limits.h"

#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>
#include <map>

namespace weft::agent {
namespace {

// A machine of 8 GiB with half of that free, and `files`.
std::string Machine(std::map<std::string, std::string> files) {
  files.insert({{"proc/meminfo", "MemTotal: 8388608 kB\nMemAvailable: 4194304 kB\n"},
                {"proc/self/status", "Threads:\t30\n"},
                {"proc/sys/kernel/threads-max", "900\n"},
                {"proc/self/cgroup", "0::/pods/one\n"}});
  const std::filesystem::path root = testing::TempDir() + "/limited";
  std::filesystem::remove_all(root);
  for (const auto& [name, text] : files) {
    std::filesystem::create_directories((root / name).parent_path());
    std::ofstream(root / name) << text;
  }
  return root;
}

auto IsLimit(const std::string& name, int64_t most, int64_t used) {
  return testing::Optional(testing::FieldsAre(testing::_, testing::HasSubstr(name), most, used));
}

TEST(MemoryLimit, IsTheNearestWithoutCachedFiles) {
  EXPECT_THAT(MemoryLimit(Machine({{"sys/fs/cgroup/pods/one/memory.max", "max\n"},
                                   {"sys/fs/cgroup/pods/one/memory.current", "5\n"}})),
              IsLimit("machine", int64_t{8} << 30, int64_t{4} << 30));
  EXPECT_THAT(MemoryLimit(Machine(
                  {{"sys/fs/cgroup/pods/memory.max", "1000\n"},
                   {"sys/fs/cgroup/pods/memory.current", "900\n"},
                   {"sys/fs/cgroup/pods/memory.stat", "inactive_file 200\nactive_file 100\n"}})),
              IsLimit("control group", 1000, 600));
  EXPECT_THAT(
      MemoryLimit(Machine({{"proc/self/cgroup", "4:memory:/docker/a\n"},
                           {"sys/fs/cgroup/memory/memory.limit_in_bytes", "1000\n"},
                           {"sys/fs/cgroup/memory/memory.usage_in_bytes", "900\n"},
                           {"sys/fs/cgroup/memory/memory.stat", "total_inactive_file 50\n"}})),
      IsLimit("control group", 1000, 850));
}

TEST(ThreadLimit, IsTheNearest) {
  EXPECT_THAT(ThreadLimit(Machine({})), IsLimit("threads-max", 900, 30));
  EXPECT_THAT(ThreadLimit(Machine({{"sys/fs/cgroup/pods/one/pids.max", "1000\n"},
                                   {"sys/fs/cgroup/pods/one/pids.current", "500\n"}})),
              IsLimit("pids.max", 1000, 500));
}

}  // namespace
}  // namespace weft::agent
