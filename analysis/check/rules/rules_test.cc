#include <gmock/gmock.h>

#include "analysis/check/rules/call_graph.h"
#include "analysis/check/testing/sample.h"

namespace weft::check {
namespace {

TEST(RuleBook, MatchesACallByItsTypeAndParameters) {
  const Sample sample;
  const auto opens = [&](std::string_view descriptor) {
    return std::ranges::any_of(
        sample.rules.MatchesOf({"java/io/FileInputStream", "<init>", descriptor}),
        [&](const Match& match) { return sample.rules[match.rule].name == "unclosed"; });
  };
  EXPECT_TRUE(opens("(Ljava/io/File;)V"));
  EXPECT_FALSE(opens("(Ljava/io/FileDescriptor;)V"));
}

TEST(CallGraph, LinksCallersAndSaysWhereRulesComeIn) {
  const Sample sample;
  EXPECT_THAT(sample.graph.CallersOf(sample.code.FindMethod({"Parts$Square", "area", "()I"})),
              testing::ElementsAre(sample.Method("measure")));
  EXPECT_FALSE(sample.graph.InterestOf(sample.Method("leak")).active.empty());
  EXPECT_TRUE(sample.graph.InterestOf(sample.Method("measure")).active.empty());
  EXPECT_EQ(sample.graph.ClassIn(sample.List("kept")), "java/util/ArrayList");
}

}  // namespace
}  // namespace weft::check
