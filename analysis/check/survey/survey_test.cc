#include <gmock/gmock.h>

#include "analysis/check/survey/containers.h"
#include "analysis/check/testing/sample.h"

namespace weft::check {
namespace {

TEST(Values, FollowOperandsThroughBranchesLocalsAndCasts) {
  const Sample sample;
  const MethodId method = sample.Method("either");
  const Values values(sample.code, method);
  const uint32_t last = sample.code[method].code->instructions.size() - 1;
  EXPECT_THAT(values.Sources(last, 0),
              testing::UnorderedElementsAre(values.OfOperand(3), values.OfOperand(4)));
  EXPECT_THAT(values.UsesOf(values.OfOperand(1)), testing::IsEmpty());
}

TEST(Upkeep, SeesARemovalThroughAnIteratorInAnotherMethod) {
  const Sample sample;
  Survey survey(sample.world);
  const Upkeep kept = UpkeepOf(survey, sample.List("kept"));
  EXPECT_TRUE(kept.plain && kept.in_sight && kept.removals.empty());
  const Upkeep drained = UpkeepOf(survey, sample.List("drained"));
  ASSERT_EQ(drained.removals.size(), 1);
  EXPECT_EQ(drained.removals[0].method, sample.Method("dropFirst"));
  EXPECT_FALSE(UpkeepOf(survey, sample.List("lost")).in_sight);
}

}  // namespace
}  // namespace weft::check
