#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "analysis/command/testing/listing.h"
#include "classfile/descriptor.h"
#include "gmock/gmock.h"

namespace weft {
namespace {

using classfile::NewFolder;
using classfile::ReadFile;
using classfile::RunTool;
using classfile::WriteFile;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;
using Strings = std::vector<std::string>;

constexpr char kCartJar[] = "analysis/command/cart.jar";

// The allocation instructions in what `javap -c -l` prints, as `BCI LINE KIND TYPE`.
Strings AllocationsByJavap(const std::string& listing) {
  Strings rows;
  for (const std::string_view method : absl::StrSplit(listing, "    Code:\n")) {
    std::map<int, std::string> allocations;
    std::map<int, int> lines;
    for (const std::string_view line : absl::StrSplit(method, '\n')) {
      const Strings words = absl::StrSplit(line, absl::ByAnyChar(" :\""), absl::SkipEmpty());
      int bci = 0;
      if (words.size() == 3 && words[0] == "line") {
        lines.emplace(std::stoi(words[2]), std::stoi(words[1]));
      }
      if (words.size() < 3 || !absl::SimpleAtoi(words[0], &bci)) continue;
      const std::string type = classfile::JavaName(words.back());
      if (words[1] == "new") allocations[bci] = "new " + type;
      if (words[1] == "newarray" || words[1] == "anewarray")
        allocations[bci] = "array " + type + "[]";
      if (words[1] == "multianewarray") allocations[bci] = "multi-array " + type;
    }
    for (const auto& [bci, what] : allocations) {
      const auto next = lines.upper_bound(bci);
      rows.push_back(
          absl::StrCat(bci, " ", next == lines.begin() ? -1 : std::prev(next)->second, " ", what));
    }
  }
  return rows;
}

TEST(SitesTest, FindsWhatJavapShowsInARealJar) {
  const std::string jar = "/usr/share/java/ecj.jar";  // From tools/setup test.
  Strings arguments = {"-c", "-l", "-p", "-cp", jar};
  Strings found;
  for (const ClassSites& owner : Sites({{jar}}).metadata.classes) {
    for (const Site& site : owner.sites) {
      if (site.kind > SiteKind::kMultiArray) continue;
      found.push_back(absl::StrCat(site.bci.value_or(-1), " ", site.line.value_or(-1), " ",
                                   Name(site.kind), " ", site.type));
    }
  }
  Strings entries = absl::StrSplit(RunTool("jar", {"tf", jar}), '\n');
  std::erase_if(entries, [](const std::string& name) { return !name.ends_with(".class"); });
  for (std::string& name : entries) name.resize(name.rfind('.'));
  std::ranges::sort(entries);
  arguments.insert(arguments.end(), entries.begin(), entries.end());
  const Strings expected = AllocationsByJavap(RunTool("javap", arguments));
  ASSERT_GT(expected.size(), 5000);
  ASSERT_EQ(found.size(), expected.size());
  for (size_t i = 0; i < found.size(); ++i) ASSERT_EQ(found[i], expected[i]);
}

std::string Output(const SitesOptions& options) {
  std::ostringstream out;
  const absl::Status status = RunSites(options, out);
  if (!status.ok()) return absl::StrCat("error: ", status.message());
  return options.output.empty() ? out.str() : ReadFile(options.output) + out.str();
}

TEST(SitesTest, TheFormatComesFromTheOptionOrTheExtension) {
  const std::string out = NewFolder() + "/sites";
  EXPECT_THAT(Output({{kCartJar}}), StartsWith("shop.Cart:"));
  EXPECT_EQ(Output({.inputs = {kCartJar}, .output = out + ".txt"}), Output({{kCartJar}}));
  EXPECT_THAT(Output({.inputs = {kCartJar}, .output = out + ".CSV"}), StartsWith("class,method"));
  EXPECT_THAT(Output({.inputs = {kCartJar}, .output = out + ".json"}), StartsWith("{\"format\""));
  EXPECT_THAT(Output({.inputs = {kCartJar}, .format = "csv", .output = out + ".json"}),
              StartsWith("class,method"));
}

TEST(SitesTest, RefusesBadUsageAndNamesTheCause) {
  const std::string folder = NewFolder();
  const std::string jar = WriteFile(NewFolder() + "/app", ReadFile(kCartJar));
  EXPECT_THAT(Output({{folder + "/no.jar"}}), HasSubstr("no.jar: cannot open"));
  EXPECT_THAT(Output({{folder}}), HasSubstr("no classes or Java sources were found"));
  EXPECT_THAT(Output({{jar}, {folder + "/src"}}), HasSubstr("src: cannot open"));
  EXPECT_THAT(Output({.inputs = {jar}, .classpath = "no.jar"}), HasSubstr("no.jar does not exist"));
  EXPECT_THAT(Output({.inputs = {jar}, .format = "jsno"}), HasSubstr("unknown format \"jsno\""));
  EXPECT_THAT(Output({.inputs = {jar}, .output = "a.html"}), HasSubstr("choose one with --format"));
  EXPECT_THAT(Output({.inputs = {jar}, .output = jar}), HasSubstr("would overwrite this input"));
  EXPECT_THAT(Output({.inputs = {jar}, .output = folder + "/a/b.csv"}), HasSubstr("No such file"));
  std::ostream closed(nullptr);
  EXPECT_THAT(std::string(RunSites({{jar}}, closed).message()),
              HasSubstr("stdout: Input/output error"));
}

TEST(SitesTest, NamesADamagedEntryAndReadsTheRest) {
  const std::string folder = NewFolder();
  WriteFile(folder + "/cart.jar", ReadFile(kCartJar));
  const std::string damaged = WriteFile(folder + "/Bad.class", "\xca\xfe\xba\xbe");
  const Listing listing = Sites({{folder}});
  EXPECT_EQ(listing.notes, "weft: skipped " + damaged + ": the file ends inside its header\n");
  ASSERT_EQ(listing.metadata.skipped.size(), 1);
  EXPECT_EQ(listing.metadata.classes.size(), Sites({{kCartJar}}).metadata.classes.size());
}

TEST(SitesTest, ASpecAddsFactories) {
  const std::string spec = WriteFile(NewFolder() + "/wrap.toml", R"([[wrap]]
class = "java.lang.Class"
methods = ["getDeclaredConstructor"]
)");
  EXPECT_THAT(Output({{kCartJar}}), Not(HasSubstr("reflect.Constructor")));
  EXPECT_THAT(Output({.inputs = {kCartJar}, .specs = {spec}, .format = "csv"}),
              HasSubstr(",factory,java.lang.reflect.Constructor,"));
}

}  // namespace
}  // namespace weft
