#include <gmock/gmock.h>

#include "analysis/check/program/codebase.h"
#include "analysis/check/testing/sample.h"

namespace weft::check {
namespace {

TEST(Codebase, FindsInheritedMethodsAndTheirOverriders) {
  const Sample sample;
  const MethodId inherited = sample.code.FindMethod({"Parts$Tile", "area", "()I"});
  ASSERT_NE(inherited, kNone);
  EXPECT_EQ(sample.code.OwnerOf(inherited).file->Name(), "Parts$Square");
  EXPECT_THAT(sample.code[sample.code.FindMethod({"Parts$Shape", "area", "()I"})].overriders,
              testing::ElementsAre(inherited));
}

TEST(Hierarchy, KnowsTheJdkAndWhatItDoesNotKnow) {
  const Sample sample;
  const Hierarchy& hierarchy = sample.code.hierarchy();
  EXPECT_TRUE(hierarchy.IsSubtype("Parts$Tile", "Parts$Shape"));
  EXPECT_TRUE(hierarchy.IsSubtype("java/io/FileReader", "java/lang/AutoCloseable"));
  EXPECT_TRUE(hierarchy.IsComplete("Parts$Tile"));
  EXPECT_FALSE(hierarchy.IsComplete("a/Missing"));
  EXPECT_THAT(JdkThrows("java/io/FileReader", "read"), testing::ElementsAre("java/io/IOException"));
}

}  // namespace
}  // namespace weft::check
