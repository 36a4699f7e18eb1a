#include "agent/sites/id_table.h"

#include <thread>
#include <vector>

#include "gtest/gtest.h"

namespace weft::agent {
namespace {

TEST(IdTable, ThreadsThatRaceForAPageShareIt) {
  constexpr uint32_t kIds = 1 << 16;
  constexpr int kThreads = 4;
  IdTable<std::atomic<int>> table;
  {
    std::vector<std::jthread> threads(kThreads);
    for (std::jthread& thread : threads) {
      thread = std::jthread([&] {
        for (uint32_t id = 0; id < kIds; id += 256) ++table[id];
      });
    }
  }
  for (uint32_t id = 0; id < kIds; id += 256) ASSERT_EQ(table[id], kThreads) << id;
}

}  // namespace
}  // namespace weft::agent
