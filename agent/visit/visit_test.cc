#include "agent/visit/visit.h"

#include <gtest/gtest.h>

#include <memory>

namespace weft::agent {
namespace {

using std::chrono::milliseconds;

TEST(Visit, IsWaitedForUntilItEnds) {
  Visitors::StartCounting();
  int host = 7;
  const std::atomic<int*> published = &host;
  {
    const Visit visit(published);
    EXPECT_EQ(*visit, 7);
    EXPECT_FALSE(Visitors::AwaitNone(milliseconds(1)));
  }
  EXPECT_TRUE(Visitors::AwaitNone(milliseconds(0)));
}

TEST(Visit, NeverSeesWhatWasRetired) {
  Visitors::StartCounting();
  auto host = std::make_unique<bool>(true);
  std::atomic<bool*> published = host.get();
  std::thread visitor([&] {
    for (;; std::this_thread::yield()) {
      const Visit visit(published);
      if (!visit) return;
      std::this_thread::yield();
      ASSERT_TRUE(*visit);
    }
  });
  for (int i = 0; i < 300; ++i) {
    auto next = std::make_unique<bool>(true);
    published = next.get();
    EXPECT_TRUE(Visitors::AwaitNone(milliseconds(60'000)));
    *host = false;
    host = std::move(next);
    std::this_thread::yield();
  }
  published = nullptr;
  visitor.join();
}

}  // namespace
}  // namespace weft::agent
