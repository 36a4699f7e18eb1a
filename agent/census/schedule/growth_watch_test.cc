#include "agent/census/schedule/growth_watch.h"

#include <gmock/gmock.h>

#include <string>
#include <vector>

namespace weft::agent {
namespace {

// A mark for each census of a heap with one structure, of these many KiB, beside a large one that
// rises and falls. The paths change places from one census to the next.
std::string Marks(const std::vector<int64_t>& sizes, const char* root = "a.B.HELD") {
  GrowthWatch watch;
  std::string marks;
  for (const int64_t size : sizes) {
    const bool odd = marks.size() % 2 == 1;
    Census census{.steps = {{""},
                            {root, StepKind::kStatic},
                            {"", StepKind::kElement},
                            {"a.B.NOISE", StepKind::kStatic}},
                  .nodes = {{}}};
    const PathNode noise{.step = 3, .own_bytes = odd ? 1 << 20 : 9 << 20};
    if (odd) census.nodes.push_back(noise);
    if (size > 0) {
      census.nodes.push_back({.step = 1});
      census.nodes.push_back(
          {.parent = std::ssize(census.nodes) - 1, .step = 2, .own_bytes = size << 10});
    }
    if (!odd) census.nodes.push_back(noise);
    marks += watch.MayGrow(census) ? '+' : '.';
  }
  return marks;
}

TEST(GrowthWatch, SeesAClimbFromItsSecondStepUntilItHasRested) {
  EXPECT_EQ(Marks({100, 200, 300, 400, 400, 400, 400, 400}), "++++++..");
}

TEST(GrowthWatch, SeesASlowClimbOnceItAddsUp) {
  EXPECT_EQ(Marks({100, 104, 108, 112, 116, 120}), "++..++");
}

TEST(GrowthWatch, SeesAClimbInBursts) {
  EXPECT_EQ(Marks({100, 200, 200, 200, 300, 300, 290, 400}), "++..++++");
}

TEST(GrowthWatch, IgnoresWhatComesAndGoesBelowItsPeak) {
  EXPECT_EQ(Marks({900, 0, 100, 400, 800, 100, 400, 950, 100}), "++.......");
}

TEST(GrowthWatch, SeesAClimbBelowAPeakThatIsLongPast) {
  EXPECT_EQ(Marks({9000, 100, 120, 140, 160, 180, 200, 220}), "++....++");
}

TEST(GrowthWatch, IgnoresConstantsThatTheJitResolves) {
  EXPECT_EQ(Marks({100, 200, 300, 400}, kConstants), "++..");
}

}  // namespace
}  // namespace weft::agent
