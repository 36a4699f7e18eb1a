#include "analysis/check/symbolic/explorer.h"

#include <gmock/gmock.h>

#include "analysis/check/testing/sample.h"

namespace weft::check {
namespace {

TEST(Explorer, FindsADroppedResourceWithItsPath) {
  const Sample sample;
  Explorer explorer(sample.world);
  const std::vector<Verdict> failures = explorer.FailuresOf(sample.Method("leak")).value();
  ASSERT_EQ(failures.size(), 1);
  EXPECT_EQ(sample.rules[failures[0].rule].name, "unclosed");
  EXPECT_EQ(failures[0].path.back().kind, Trail::Step::Kind::kDrop);
}

TEST(Explorer, KeepsPathsApartWhileTheirFlagsDiffer) {
  const Sample sample;
  EXPECT_THAT(Explorer(sample.world).FailuresOf(sample.Method("closeIfOpened")).value(),
              testing::IsEmpty());
}

}  // namespace
}  // namespace weft::check
