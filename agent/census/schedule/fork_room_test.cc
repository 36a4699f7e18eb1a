#include "agent/census/schedule/fork_room.h"

#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>
#include <map>

namespace weft::agent {
namespace {

using Files = std::map<std::string, std::string>;

// A process with 1 GiB, on a machine with 8 free, but for `changes`.
bool MayFork(Files changes) {
  changes.insert({{"proc/self/status", "Name:\tjava\nRssAnon:\t 1048576 kB\n"},
                  {"proc/meminfo", "MemTotal: 9 kB\nMemAvailable:    8388608 kB\n"},
                  {"proc/self/maps", "1000-2000 r--s 0 0:0 0 /tmp/x\n7000-9000 rw-p 0 0:0 0\n"},
                  {"proc/self/cgroup", "0::/pods/one\n"},
                  {"proc/sys/vm/overcommit_memory", "0\n"}});
  const std::filesystem::path root = testing::TempDir() + "/machine";
  std::filesystem::remove_all(root);
  for (const auto& [name, text] : changes) {
    std::filesystem::create_directories((root / name).parent_path());
    std::ofstream(root / name) << text;
  }
  return BytesToFork(0x7000, root) == int64_t{1} << 30;
}

TEST(BytesToFork, NeedsRoomOnTheMachine) {
  EXPECT_TRUE(MayFork({}));
  EXPECT_FALSE(MayFork({{"proc/meminfo", "MemAvailable: 1100000 kB\n"}}));
  EXPECT_FALSE(MayFork({{"proc/meminfo", ""}}));
  EXPECT_FALSE(MayFork({{"proc/sys/vm/overcommit_memory", "2\n"}}));
}

TEST(BytesToFork, NeedsRoomInEachControlGroup) {
  for (const std::string group :
       {"sys/fs/cgroup/", "sys/fs/cgroup/pods/", "sys/fs/cgroup/pods/one/"}) {
    const auto with_limit = [&](const char* name, const char* limit) {
      return MayFork({{group + name, limit}, {group + "memory.current", "1200000000\n"}});
    };
    EXPECT_TRUE(with_limit("memory.max", "max\n"));
    EXPECT_TRUE(with_limit("memory.max", "4000000000\n"));
    EXPECT_FALSE(with_limit("memory.max", "2000000000\n")) << group;
    EXPECT_FALSE(with_limit("memory.high", "2000000000\n")) << group;
  }
  EXPECT_FALSE(MayFork({{"proc/self/cgroup", "5:cpu:/a\n4:memory:/docker/a\n"},
                        {"sys/fs/cgroup/memory/memory.limit_in_bytes", "2000000000\n"},
                        {"sys/fs/cgroup/memory/memory.usage_in_bytes", "1200000000\n"}}));
}

TEST(BytesToFork, NeedsAHeapThatIsCopied) {
  EXPECT_FALSE(MayFork({{"proc/self/maps", "7000-9000 rw-s 0 0:0 0 /mnt/heap\n"}}));
  EXPECT_FALSE(MayFork({{"proc/self/maps", "7000-9000 rw-p 0 0:0 0 /anon_hugepage (deleted)\n"}}));
}

}  // namespace
}  // namespace weft::agent
