// The judge is javac: sources must have the sites of the classes that it makes of them.
#include <algorithm>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "analysis/command/testing/listing.h"
#include "gmock/gmock.h"

namespace weft {
namespace {

using classfile::kHostJdk;
using classfile::NewFolder;
using classfile::ReadFile;
using classfile::RunTool;
using classfile::WriteFile;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsSupersetOf;
using Strings = std::vector<std::string>;

constexpr char kNeedy[] = "analysis/command/testdata/shop/Needy.java";
constexpr char kBase[] = "analysis/command/testdata/lib/Base.java";
constexpr char kLibrary[] = "analysis/command/testdata/lib/Library.java";

std::string Compile(Strings sources, int release = kHostJdk) {
  std::string folder = NewFolder();
  sources.insert(sources.end(), {"-J-XX:TieredStopAtLevel=1", "-encoding", "UTF-8", "-d", folder});
  RunTool("javac", sources, release);
  return folder;
}

// The classes of the package `shop` and their sites, sorted.
std::string Rows(const Metadata& metadata, bool with_escape) {
  Strings rows;
  for (const ClassSites& owner : metadata.classes) {
    if (!owner.name.starts_with("shop.")) continue;
    rows.push_back(owner.name);
    for (const Site& site : owner.sites) {
      rows.push_back(absl::StrCat(owner.name, ":", site.line.value_or(0), " ", site.method, " ",
                                  Name(site.kind), " ", site.type));
      if (with_escape) absl::StrAppend(&rows.back(), " ", site.descriptor, Name(site.escape));
    }
  }
  std::ranges::sort(rows);
  return absl::StrJoin(rows, "\n");
}

Strings Spans(const Metadata& metadata) {
  Strings spans;
  for (const ClassSites& owner : metadata.classes) {
    for (const Site& site : owner.sites) {
      const SourceSpan span = site.source.value_or(SourceSpan());
      spans.push_back(absl::StrCat(site.line.value_or(0), ":", span.column, " ", Name(site.kind),
                                   " ", span.text));
    }
  }
  return spans;
}

class EachJdkTest : public testing::TestWithParam<int> {};

TEST_P(EachJdkTest, SourcesHaveTheSitesOfTheirClasses) {
  const int release = GetParam();
  if (classfile::JdkHome(release).empty()) GTEST_SKIP() << "tools/setup test installs this JDK";
  const Metadata compiled = Sites({{Compile({kCart, kNeedy, kBase, kLibrary}, release)}}).metadata;
  ASSERT_THAT(Rows(compiled, false), HasSubstr("shop.Cart$1Local$1:101 <init> array char[]"));

  const Listing whole = Sites({{"analysis/command/testdata"}}, release);
  EXPECT_EQ(Rows(whole.metadata, true), Rows(compiled, true));
  EXPECT_EQ(whole.notes, "");

  const Listing partial = Sites({{kCart, kNeedy}}, release);
  EXPECT_EQ(Rows(partial.metadata, false), Rows(compiled, false));
  EXPECT_THAT(partial.notes, HasSubstr("Needy.java:4: package lib does not exist"));
}

INSTANTIATE_TEST_SUITE_P(Jdks, EachJdkTest, testing::Values(8, 11, kHostJdk, 21, 25));

TEST(SourcesTest, ReadsRecordsAndSwitchExpressions) {
  const std::string modern = WriteFile(NewFolder() + "/Modern.java", R"(package shop;
record Modern(int size, Object tag) {
  Modern {
    tag = new Object[] {tag};
  }

  Object pick() {
    return switch (size) {
      case 0 -> new Object();
      case 1 -> size;
      default -> {
        yield 2.5f;
      }
    };
  }
})");
  const std::string missing = WriteFile(NewFolder() + "/A.java", "class A extends Missing {}");
  const std::string expected = Rows(Sites({{Compile({modern})}}).metadata, false);
  ASSERT_THAT(expected, HasSubstr("shop.Modern:12 pick box java.lang.Float"));
  EXPECT_EQ(Rows(Sites({{modern, missing}}).metadata, false), expected);
}

TEST(SourcesTest, TheClassPathResolvesNames) {
  const std::string libraries = NewFolder();
  RunTool("jar", {"cf", libraries + "/lib.jar", "-C", Compile({kBase, kLibrary}), "."});
  const Listing listing = Sites({.inputs = {kNeedy}, .classpath = libraries + "/*"});
  EXPECT_EQ(listing.notes, "");
  EXPECT_THAT(Rows(listing.metadata, true),
              HasSubstr("(Llib/Library$Part;I)[Llib/Library$Part;returned"));
}

TEST(SourcesTest, SitesOfClassesGainTheirExpressions) {
  const std::string jar = NewFolder() + "/shop-sources.jar";
  RunTool("jar", {"cf", jar, "-C", "analysis/command/testdata", "shop"});
  const Listing listing = Sites({{Compile({kCart, "--release", "8"})}, {jar}});
  EXPECT_EQ(listing.notes, "");
  EXPECT_EQ(listing.metadata.classes.at(0).sites.at(0).source.value_or(SourceSpan()).file,
            jar + "!/shop/Cart.java");
  EXPECT_THAT(
      Spans(listing.metadata),
      IsSupersetOf({"16:32 array {{1}, {2, 3}}", "16:33 array {1}", "16:38 array {2, 3}",
                    "44:15 box size", "53:26 clone ragged.clone()",
                    "53:5 multi-array new int[n][n]", "63:5 new name += n", "63:5 concat name += n",
                    "66:9 factory name.substring(1)", "74:9 factory numbers",
                    "84:34 lambda () -> new int[n]", "84:40 array new int[n]",
                    "85:36 lambda ArrayList::new", "105:12 new new ArrayList<Object>() {"}));
}

TEST(SourcesTest, ReadsFilesHoweverTheyWereSaved) {
  const std::string text = "class A {\n\tObject \u00e9 = new int[1], b = new Object();\n}\n";
  const std::string latin1 = absl::StrReplaceAll(text, {{"\u00e9", "\xe9"}});
  std::string utf16 = "\xff\xfe";
  for (const char c : latin1) utf16 += {c, '\0'};
  const std::string folder = NewFolder() + "/my sources";
  int count = 0;
  for (const std::string& saved :
       {text, "\xef\xbb\xbf" + text, absl::StrReplaceAll(text, {{"\n", "\r\n"}}),
        absl::StrReplaceAll(text, {{"\n", "\r"}}), latin1, utf16}) {
    const std::string name(1, static_cast<char>('B' + count++));
    WriteFile(absl::StrCat(folder, "/", name, ".java"), absl::StrReplaceAll(saved, {{"A", name}}));
  }
  const Listing listing = Sites({{folder}});
  EXPECT_EQ(listing.notes, "");
  ASSERT_EQ(listing.metadata.classes.size(), count);
  for (const ClassSites& owner : listing.metadata.classes) {
    EXPECT_THAT(Spans({{owner}}), ElementsAre("2:13 array new int[1]", "2:29 new new Object()"));
  }
}

TEST(SourcesTest, NamesAFileThatDoesNotParseAndReadsTheRest) {
  const std::string broken = WriteFile(NewFolder() + "/Broken.java", "class Broken {\n int x = ;");
  const Listing listing = Sites({{broken, kCart}});
  EXPECT_EQ(listing.notes, "weft: skipped " + broken + ": line 2: illegal start of expression\n");
  EXPECT_THAT(Rows(listing.metadata, true), HasSubstr("array long[] ()Ljava/lang/Object;returned"));
}

TEST(SourcesTest, SaysWhichSourcesAreMissingOrStale) {
  const std::string folder = NewFolder();
  WriteFile(folder + "/Cart.java", std::string(200, '\n') + ReadFile(kCart));
  const Listing listing = Sites({{Compile({kCart, kNeedy, kBase, kLibrary})}, {folder}});
  EXPECT_THAT(listing.notes, HasSubstr("Cart.java: only 0 of"));
  EXPECT_THAT(listing.notes, HasSubstr("no source was found for shop.Needy"));
}

TEST(SourcesTest, WithoutAJdkClassesGetWholeLinesAndSourcesAreRefused) {
  const std::string classes = Compile({kCart});
  setenv("JAVA_HOME", NewFolder().c_str(), 1);
  std::ostringstream out;
  std::ostringstream err;
  ASSERT_TRUE(RunSites({{classes}, {kCart}}, out, err).ok());
  EXPECT_THAT(out.str(), HasSubstr("Cart.java:44:5: items.add(size);\n"));
  EXPECT_THAT(err.str(), HasSubstr("has no bin/javac; sites show whole lines"));
  EXPECT_THAT(std::string(RunSites({{kCart}}, out, err).message()), HasSubstr("needs a JDK"));
}

}  // namespace
}  // namespace weft
