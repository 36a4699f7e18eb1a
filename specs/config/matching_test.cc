// Which classes, sites and calls a configuration selects.

#include <gmock/gmock.h>

#include "base/testing/test_files.h"
#include "specs/config/config.h"
#include "specs/config/scope.h"
#include "specs/glob.h"
#include "specs/wrappers/wrapper_table.h"

namespace weft {
namespace {

using testing::HasSubstr;

TEST(Glob, OnlyADoubleStarCrossesDots) {
  EXPECT_TRUE(GlobMatches("a.*", "a.B"));
  EXPECT_FALSE(GlobMatches("a.*", "a.b.C"));
  EXPECT_TRUE(GlobMatches("a.**", "a.b.C"));
  EXPECT_FALSE(GlobMatches("a.**", "ab.C"));
  EXPECT_TRUE(GlobMatches("**.*Test", "a.bTest.c.DTest"));
  EXPECT_TRUE(GlobMatches("a.Caf?", "a.Café"));
  EXPECT_FALSE(GlobMatches("a?B", "a.B"));
}

TEST(Glob, ManyStarsDoNotBacktrackWithoutEnd) {
  std::string glob;
  for (int i = 0; i < 40; ++i) glob += "**a*";
  EXPECT_FALSE(GlobMatches(glob + "b", std::string(200, 'a')));
}

TEST(Glob, CoversNestedClassesButNotLongerNames) {
  EXPECT_TRUE(GlobCoversClass("a.B", "a.B$C$1"));
  EXPECT_TRUE(GlobCoversClass("a.B$C", "a.B$C$1"));
  EXPECT_FALSE(GlobCoversClass("a.B", "a.BC"));
  EXPECT_FALSE(GlobCoversClass("a.B$C", "a.B"));
}

TEST(SitePattern, ALineMatchesInNestedClassesToo) {
  const SitePattern pattern = ParseSitePattern(" a.B:48 ").value();
  EXPECT_TRUE(pattern.Matches("a.B$1", "run", 48));
  EXPECT_FALSE(pattern.Matches("a.B", "run", 49));
  EXPECT_FALSE(pattern.Matches("a.B", "run", std::nullopt));
  EXPECT_FALSE(pattern.Matches("a.b", "run", 48));
}

TEST(SitePattern, AMethodCoversItsLambdas) {
  const SitePattern pattern = ParseSitePattern("a.B#open").value();
  for (const char* method : {"open", "lambda$open$0", "$anonfun$open$1", "open$lambda$0"}) {
    EXPECT_TRUE(pattern.Matches("a.B", method, 1)) << method;
  }
  EXPECT_FALSE(pattern.Matches("a.B", "lambda$opened$0", 1));
  EXPECT_TRUE(ParseSitePattern("a.B#<init>")->Matches("a.B", "lambda$new$0", 1));
}

TEST(SitePattern, SaysWhatIsWrong) {
  EXPECT_THAT(ErrorOf(ParseSitePattern("a.B:0")), HasSubstr("one line number"));
  EXPECT_THAT(ErrorOf(ParseSitePattern("a.B:4-9")), HasSubstr("one line number"));
  EXPECT_THAT(ErrorOf(ParseSitePattern("a.B#open()")), HasSubstr("name alone"));
  EXPECT_THAT(ErrorOf(ParseSitePattern("a/B:4")), HasSubstr("did you mean \"a.B\""));
}

TEST(Injection, FiltersTypesAsJavaWritesThem) {
  const Injection injection{.types = {"byte[]", "a.*"}};
  EXPECT_TRUE(injection.MatchesType("byte[]"));
  EXPECT_TRUE(injection.MatchesType("a.Item"));
  EXPECT_FALSE(injection.MatchesType("byte[][]"));
  EXPECT_TRUE(Injection().MatchesType("int[]"));
}

TEST(Scope, ExcludeWinsOverInclude) {
  const Scope scope = Scope::Create({.include = {"a.**"}, .exclude = {"a.B"}}).value();
  EXPECT_TRUE(scope.Contains("a.C", ""));
  EXPECT_FALSE(scope.Contains("a.B$1", ""));
  EXPECT_FALSE(scope.Contains("b.C", ""));
}

TEST(Scope, HoldsTheClassesOfTheSourcesUnderItsRoots) {
  WriteTestFile("src/anywhere/B.java", "\xEF\xBB\xBF/* package x; */\r\npackage a . b;\r\n");
  WriteTestFile("src/Main.java", "class Main {}");
  const Scope scope =
      Scope::Create({.memdefender = MemDefenderConfig{.source_roots = {TestPath("src")}}}).value();
  EXPECT_TRUE(scope.Contains("a.b.B$Inner", ""));
  EXPECT_TRUE(scope.Contains("a.b.Sibling", "B.java"));
  EXPECT_TRUE(scope.Contains("Main", "Main.java"));
  EXPECT_FALSE(scope.Contains("a.b.Other", "Other.java"));
  EXPECT_FALSE(scope.Contains("x.B", "B.java"));
}

TEST(Scope, RefusesRootsWithoutSources) {
  WriteTestFile("src/notes.txt", "");
  EXPECT_THAT(
      ErrorOf(Scope::Create({.memdefender = MemDefenderConfig{.source_roots = {TestPath("src")}}})),
      HasSubstr("no source file"));
}

TEST(WrapperTable, ShippedEntriesAreFoundByOverloadAndInterface) {
  const absl::StatusOr<WrapperTable> table = WrapperTable::ReadShipped();
  ASSERT_EQ(ErrorOf(table), "");
  const Wrapper* box = table->FindCall("java/lang/Integer", "valueOf", "(I)Ljava/lang/Integer;");
  ASSERT_NE(box, nullptr);
  EXPECT_EQ(box->kind, SiteKind::kBox);
  EXPECT_NE(table->FindCall("java/util/List", "iterator", "()Ljava/util/Iterator;"), nullptr);
  EXPECT_EQ(table->FindDeclared("java/util/List", "iterator", "()Ljava/util/Iterator;"), nullptr);
  EXPECT_EQ(table->FindCall("a/B", "iterator", "()Ljava/util/Iterator;"), nullptr);
}

}  // namespace
}  // namespace weft
