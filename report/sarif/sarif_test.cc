#include <gmock/gmock.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "base/testing/test_files.h"
#include "report/formats/sarif_report.h"
#include "report/sarif/sarif_line_hash.h"
#include "report/sarif/sarif_repository.h"
#include "report/testing/test_captures.h"

namespace weft {
namespace {

using testing::HasSubstr;

class Sarif : public testing::Test {
 protected:
  using Json = nlohmann::json;

  Sarif() { WriteTestFile(".git", ""); }

  static Json RunOf(const Report& report, std::string_view folder = "") {
    const Json log = Json::parse(SarifReport(report, TestPath(folder)));
    EXPECT_THAT(log.value("$schema", ""), HasSubstr("sarif-schema-2.1.0.json"));
    return log["runs"][0];
  }

  static Report LeakAt(const SitePlace& place) {
    Report report = Merged({Sample()});
    report.skipped.clear();
    report.leaks.at(0).place = place;
    report.leaks[0].stacks = {{.frames = {place, {"a.Caller", "main", 2}}}};
    return report;
  }

  static Json ResultAt(const SitePlace& place, std::string_view folder = "") {
    return RunOf(LeakAt(place), folder)["results"].at(0);
  }

  static std::string UriOf(const Json& result) {
    return result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"];
  }

  static std::string Find(const sarif::SourceClue& clue, std::string_view folder = "") {
    return sarif::Repository(TestPath(folder)).Find(clue).path;
  }
};

TEST_F(Sarif, NamesFilesFromTheRootInAnyFolder) {
  WriteTestFile("my shop/src/main/java/a/Café.java", "package a;");
  for (const char* folder : {"", "my shop/", "docs/deep/"}) {
    EXPECT_EQ(ResultAt({"a.Café$1", "f", 48}, folder)["locations"][0]["physicalLocation"],
              Json::parse(R"({"region": {"startLine": 48}, "artifactLocation":
                  {"uri": "my%20shop/src/main/java/a/Caf%C3%A9.java", "uriBaseId": "%SRCROOT%"}})"));
  }
}

TEST_F(Sarif, TellsNamesakesApart) {
  for (const std::string root : {"one/src/main/java", "two/src/main/java", "two/src/test/java",
                                 "two/src/main/java11", "two/target/copies"}) {
    WriteTestFile(root + "/a/B.java", "package a;");
  }
  WriteTestFile("aa/x/a/B.java", "package x.a;");
  std::filesystem::create_directory_symlink("two/src/test/java", TestPath("link"));
  const std::pair<const char*, std::string> roots[] = {
      {"one/target/one.jar!/a/B.class", "one/src/main/java"},
      {"two/target/classes/a/B.class", "two/src/main/java"},
      {"two/target/test-classes/a/B.class", "two/src/test/java"},
      {"two/target/two.jar!/META-INF/versions/11/a/B.class", "two/src/main/java11"}};
  for (const auto& [origin, root] : roots) {
    EXPECT_EQ(Find({"a.B", "a/B.java", origin}), root + "/a/B.java");
  }
  EXPECT_EQ(Find({"a.B", "a/B.java"}, "two/"), "two/src/main/java/a/B.java");
  EXPECT_EQ(Find({"a.B", TestPath("link/a/B.java")}), "two/src/test/java/a/B.java");
  EXPECT_THAT(RunOf(LeakAt({"a.B", "f", 1}))["invocations"].dump(),
              HasSubstr("but may be in two/src/main/java/a/B.java"));
}

TEST_F(Sarif, FindsAClassInAFileOfAnotherName) {
  WriteTestFile("kotlin/Tools.kt", "package a\n");
  WriteTestFile("java/a/Main.java", "package a; class Main { Helper h; } class Helper {}");
  WriteTestFile("java/a/Aide.java", "package a; class Aide extends Helper {}");
  EXPECT_EQ(UriOf(ResultAt({"a.ToolsKt", "f", 1})), "kotlin/Tools.kt");
  EXPECT_EQ(UriOf(ResultAt({"a.Helper$1", "f", 1})), "java/a/Main.java");
}

TEST_F(Sarif, PutsALibrarysLeakOnItsCaller) {
  EXPECT_EQ(UriOf(ResultAt({"lib.Pool", "f", 9})), "lib/Pool.java");
  WriteTestFile("src/a/Caller.java", "package a;");
  const Json result = ResultAt({"lib.Pool", "f", 9});
  EXPECT_EQ(UriOf(result), "src/a/Caller.java");
  EXPECT_THAT(result["relatedLocations"].dump(), HasSubstr("lib/Pool.java"));
}

TEST_F(Sarif, AFingerprintOutlivesMovedLines) {
  const auto hash = [](const char* name, int line) -> std::string {
    return ResultAt({name, "f", line})["partialFingerprints"].at("primaryLocationLineHash");
  };
  EXPECT_EQ(hash("lib.Pool", 2), hash("lib.Pool", 4));
  EXPECT_NE(hash("lib.Pool", 2), hash("lib.Other", 2));
  WriteTestFile("src/a/B.java", "package a;\nleak();\n");
  const std::string before = hash("a.B", 2);
  WriteTestFile("src/a/B.java", "package a;\r\n\r\nother();\r\n\t leak();\r\n");
  EXPECT_EQ(hash("a.B", 4), before);
  EXPECT_NE(hash("a.B", 3), before);
}

// The expected values are what GitHub's upload action computes.
TEST_F(Sarif, LineHashesAreGitHubs) {
  EXPECT_THAT(
      sarif::LineHashes("class A {\r\n\tString s = \"é😀\xe9\";\r}"),
      testing::ElementsAre("3164a27c007ffb73:1", "8523fa747738dc57:1", "13db8c734146ff90:1"));
  EXPECT_THAT(sarif::LineHashes(std::string(200, '\n'))[1], testing::EndsWith(":2"));
}

TEST_F(Sarif, ARunThatCouldNotLookIsNotClean) {
  const auto succeeded = [](const Report& report) -> bool {
    const Json run = RunOf(report);
    EXPECT_EQ(run.at("results").size(), report.leaks.size());
    return run["invocations"][0]["executionSuccessful"];
  };
  Report leaking = LeakAt({"a.B", "f", 1});
  Report clean = leaking;
  clean.leaks.clear();
  EXPECT_TRUE(succeeded(clean));
  clean.violation_blind_spots = {"it had no guards"};
  EXPECT_TRUE(succeeded(clean)) << "no rule was asked for";
  Report guarded = clean;
  guarded.rules_run = 1;
  EXPECT_FALSE(succeeded(guarded));
  clean.leak_blind_spots = leaking.leak_blind_spots = {"it was not judged"};
  EXPECT_FALSE(succeeded(clean));
  EXPECT_TRUE(succeeded(leaking));
}

TEST_F(Sarif, ExplainsLeaksAndEscapesBrackets) {
  Report report = LeakAt({"a.B", "f", 1});
  report.leaks[0].type = "byte[]";
  const Json run = RunOf(report);
  EXPECT_THAT(run["results"][0]["message"].value("text", ""),
              HasSubstr("leaks byte\\[\\] objects"));
  for (const char* text : {"shortDescription", "fullDescription", "help"}) {
    EXPECT_NE(run["tool"]["driver"]["rules"][0].at(text).value("text", ""), "");
  }
}

}  // namespace
}  // namespace weft
