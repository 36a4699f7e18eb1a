#include "agent/code/backlog.h"

#include <gmock/gmock.h>

#include <array>
#include <stdexcept>
#include <thread>
#include <vector>

#include "weaver/classes/bridge_class.h"

namespace weft::agent {
namespace {

using testing::ElementsAre;

std::string ClassNamed(const std::string& name) {
  return BridgeClass(name, "()Ljava/lang/Object;", {});
}

class Analysing : public testing::Test {
 protected:
  std::vector<std::string> seen_;
  Backlog backlog_{[this](const classfile::ClassFile& file, const void*) {
    if (file.Name() == "Fails") throw std::length_error("");
    seen_.emplace_back(file.Name());
  }};
};

TEST_F(Analysing, WaitsUntilAskedAndThenTakesTheOldestFirst) {
  const int key = 0;
  for (const char* name : {"A", "Fails", "B"}) backlog_.Add(ClassNamed(name));
  backlog_.Add(ClassNamed("C"), &key);
  backlog_.Add(ClassNamed("D"));
  EXPECT_THAT(seen_, ElementsAre());
  backlog_.Finish(&key);
  backlog_.Finish(&key);
  backlog_.ReduceTo(ClassNamed("D").size());
  EXPECT_THAT(seen_, ElementsAre("C", "A", "B"));
  backlog_.Clear();
  backlog_.ReduceTo(0);
  EXPECT_EQ(seen_.size(), 3);
}

TEST_F(Analysing, KeepsToItsLimitAndLosesNothingAmidThreads) {
  constexpr size_t kEach = 300;
  const std::string bytes = ClassNamed(std::string(20'000, 'x'));
  std::array<std::thread, 4> threads;
  for (std::thread& thread : threads) {
    thread = std::thread([&] {
      for (size_t i = 0; i < kEach; ++i) backlog_.Add(bytes);
    });
  }
  for (std::thread& thread : threads) thread.join();
  EXPECT_EQ(kEach * threads.size() - seen_.size(), Backlog::kMostBytes / bytes.size());
  backlog_.ReduceTo(0);
  EXPECT_EQ(seen_.size(), kEach * threads.size());
}

}  // namespace
}  // namespace weft::agent
