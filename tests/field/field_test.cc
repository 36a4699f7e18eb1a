// Leaks as users meet them, and sound programs that look like them, with default settings. A case's
// header gives its kind and its holder, and a right verdict names a line that ends in `// @leak`.

#include <filesystem>
#include <future>
#include <regex>

#include "absl/strings/str_split.h"
#include "classfile/testing/jdks.h"
#include "tests/jvm/harness/launch.h"

namespace weft::jvm {
namespace {

std::string Header(const std::string& source, const std::string& name) {
  std::smatch match;
  return std::regex_search(source, match, std::regex("// " + name + ": (.*)")) ? match.str(1) : "";
}

void ExpectTheRightAnswer(const std::filesystem::path& file, const std::string& mode) {
  SCOPED_TRACE(file.stem().string() + " " + mode);
  const std::string source = classfile::ReadFile(file);
  const Json report =
      RunOn(HostJdk(), {.main = file.stem(),
                        .arguments = {mode},
                        .options = "",
                        .classpath = WithSystemJars(
                            "tests/field/programs/programs.jar",
                            absl::StrSplit(Header(source, "Jars"), ' ', absl::SkipEmpty())),
                        .out = testing::StartsWith("served")})
          .report;
  EXPECT_EQ(report.at("judged"), true) << report.at("jvms");
  const Json& leaks = report.at("leaks");
  ASSERT_EQ(leaks.size(), mode == "leak" ? 1 : 0) << leaks;
  if (leaks.empty()) return;
  const Words lines = absl::StrSplit(source, '\n');
  EXPECT_THAT(leaks[0].at("class").get<std::string>(), testing::StartsWith(file.stem()));
  EXPECT_THAT(lines.at(leaks[0].at("line").get<int>() - 1), testing::EndsWith("// @leak"));
  EXPECT_THAT(leaks[0].at("holder").get<std::string>(),
              testing::HasSubstr(Header(source, "Holder")));
}

// They sleep for most of their ten seconds, so several run at once.
TEST(Field, EachCaseGetsTheRightAnswer) {
  constexpr size_t kAtOnce = 5;
  std::vector<std::future<void>> running;
  int runs = 0;
  for (const auto& entry : std::filesystem::directory_iterator("tests/field/programs")) {
    if (entry.path().extension() != ".java") continue;
    const std::string kind = Header(classfile::ReadFile(entry.path()), "Kind");
    for (const std::string mode : {"fixed", "leak"}) {
      if (kind.empty() || (kind == "healthy" && mode == "leak")) continue;
      if (running.size() == kAtOnce) running.erase(running.begin());
      running.push_back(std::async(std::launch::async, ExpectTheRightAnswer, entry.path(), mode));
      ++runs;
    }
  }
  EXPECT_GE(runs, 20);
}

}  // namespace
}  // namespace weft::jvm
