#include "tests/field/cases.h"

#include <filesystem>
#include <future>
#include <regex>

#include "absl/strings/str_split.h"
#include "classfile/testing/jdks.h"

namespace weft::jvm {

std::string FieldCase::Header(const std::string& key) const {
  std::smatch match;
  return std::regex_search(source, match, std::regex("// " + key + ": (.*)")) ? match.str(1) : "";
}

Words FieldCase::ClassPath() const {
  return WithSystemJars(PathOf(folder + "/programs.jar"),
                        absl::StrSplit(Header("Jars"), ' ', absl::SkipEmpty()));
}

void FieldCase::ExpectAMarkedLine(const Json& place) const {
  const Words lines = absl::StrSplit(source, '\n');
  ASSERT_TRUE(place.at("class").is_string()) << place;
  ASSERT_THAT(place.at("class").get<std::string>(), testing::StartsWith(name));
  EXPECT_THAT(lines.at(place.at("line").get<int>() - 1), testing::EndsWith("// @leak"));
}

void FieldCase::ExpectTheVerdict(const Json& report) const {
  EXPECT_EQ(report.at("judged"), true) << report.value("not_judged", report.at("jvms"));
  const Json& leaks = report.at("leaks");
  ASSERT_EQ(leaks.size(), mode == "leak" ? 1 : 0) << leaks;
  if (leaks.empty()) return;
  ExpectAMarkedLine(leaks[0]);
  EXPECT_EQ(leaks[0].at("resource"), Header("Kind"));
  if (Header("Holder").empty()) return;
  EXPECT_THAT(leaks[0].at("holder").dump(), testing::HasSubstr(Header("Holder")));
}

std::vector<FieldCase> FieldCases(const std::string& folder) {
  std::vector<FieldCase> cases;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    // These need a later JDK, and are run only when asked for.
    if (entry.path().parent_path() == folder + "/newer") continue;
    if (entry.path().extension() != ".java") continue;
    for (const std::string mode : {"fixed", "leak"}) {
      const FieldCase each{entry.path().stem(), mode, classfile::ReadFile(entry.path()), folder};
      const std::string kind = each.Header("Kind");
      EXPECT_TRUE(!kind.empty() || each.name == "Traffic") << each.name << " has no Kind";
      if (!kind.empty() && (kind != "healthy" || mode == "fixed")) cases.push_back(each);
    }
  }
  return cases;
}

void ForEachFieldCase(const std::function<void(const FieldCase&)>& run,
                      const std::vector<FieldCase>& cases, size_t at_once) {
  EXPECT_FALSE(cases.empty());
  std::vector<std::future<void>> running;
  for (const FieldCase& each : cases) {
    if (running.size() == at_once) running.erase(running.begin());
    running.push_back(std::async(std::launch::async, [&run, &each] {
      SCOPED_TRACE(each.name + " " + each.mode);
      EXPECT_NO_THROW(run(each));
    }));
  }
}

}  // namespace weft::jvm
