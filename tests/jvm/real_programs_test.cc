// Large programs that others wrote, with the JVM as the judge.

#include <algorithm>
#include <iostream>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "tests/jvm/harness/expectations.h"

namespace weft::jvm {
namespace {

using testing::_;

const Words& Libraries() {
  static const Words names = {"h2",  "xalan2",       "serializer",       "ecj",
                              "asm", "jackson-core", "jackson-databind", "jackson-annotations"};
  return names;
}

class Jars : public testing::TestWithParam<const char*> {};

TEST_P(Jars, EveryClassVerifiesAsItDidUnwoven) {
  Launch launch = {
      .main = "LinkAll",
      .options = "track=exact,indirect=off,exclude=LinkAll",
      .flags = {"-XX:TieredStopAtLevel=1"},
      .classpath = WithSystemJars(kPrograms, {GetParam(), "serializer", "kotlin-stdlib",
                                              "jackson-core", "jackson-annotations"}),
      .out = _};
  launch.arguments = {launch.classpath[1]};
  const Outcome woven = RunOn(HostJdk(), launch);
  launch.agent = Agent::kNone;
  EXPECT_EQ(woven.out, RunOn(HostJdk(), launch).out);

  const Json& jvm = woven.report.at("jvms").at(0);
  EXPECT_GT(Printed(woven, "linked"), 500);
  EXPECT_GT(jvm.at("classes_woven").get<int64_t>(), Printed(woven, "linked") / 5);
  EXPECT_EQ(woven.report.at("skipped"), Json::array());
  std::cout << GetParam() << ": " << Printed(woven, "linked") << " classes linked, "
            << std::ranges::count(woven.out, '\n') - 1 << " that do not link unwoven either, "
            << jvm.at("classes_woven") << " woven at " << jvm.at("sites_woven") << " sites\n";
}

INSTANTIATE_TEST_SUITE_P(Debian, Jars,
                         testing::Values("h2", "xalan2", "jackson-databind", "scala-library",
                                         "groovy-all", "kotlin-stdlib", "kotlin-reflect"));

// The sites that `weft sites` says cannot escape, as `class,method,descriptor,bci`.
const std::set<std::string>& FrameLocalSites() {
  static const std::set<std::string> sites = [] {
    Words arguments = WithSystemJars("sites", Libraries());
    arguments.insert(arguments.end(), {"--format", "csv"});
    const Words lines = absl::StrSplit(Weft(arguments), '\n', absl::SkipEmpty());
    const Words header = absl::StrSplit(lines.at(0), ',');
    std::set<std::string> found;
    for (const std::string& line : lines) {
      if (line.find(",none") == std::string::npos) continue;
      const Words cells = absl::StrSplit(line, ',');
      const auto cell = [&](const char* name) {
        return cells.at(std::ranges::find(header, name) - header.begin());
      };
      if (cell("escape") != "none") continue;
      found.insert(absl::StrCat(cell("class"), ",", cell("method"), ",", cell("descriptor"), ",",
                                cell("bci")));
    }
    return found;
  }();
  return sites;
}

void ExpectFrameLocalObjectsAreGone(const Outcome& outcome) {
  int64_t sites = 0;
  int64_t objects = 0;
  for (const Json& row : outcome.report.at("sites")) {
    const auto text = [&](const char* key) { return row.at(key).get<std::string>(); };
    const std::string site = absl::StrCat(text("class"), ",", text("method"), ",",
                                          text("descriptor"), ",", row.at("bci").dump());
    if (!FrameLocalSites().contains(site)) continue;
    EXPECT_EQ(row.at("live"), 0) << site;
    ++sites;
    objects += row.at("allocated").get<int64_t>();
  }
  EXPECT_GT(objects, 0);
  std::cout << sites << " sites that cannot escape made " << objects << " objects\n";
}

class Workloads : public testing::TestWithParam<Words> {};

TEST_P(Workloads, GiveTheSameChecksumAndBearOutTheEscapeAnalysis) {
  Launch launch = {.main = "bench.Workloads",
                   .arguments = GetParam(),
                   .agent = Agent::kNone,
                   .classpath = WithSystemJars("tests/bench/workloads.jar", Libraries()),
                   .out = _};
  const int64_t checksum = Printed(RunOn(HostJdk(), launch), "CHECKSUM");
  launch.agent = Agent::kLibrary;
  for (const std::string track : {"count", "adaptive", "exact"}) {
    launch.options = "track=" + track;
    const Outcome outcome = RunOn(HostJdk(), launch);
    EXPECT_EQ(Printed(outcome, "CHECKSUM"), checksum) << track;
    if (track == "exact") ExpectFrameLocalObjectsAreGone(outcome);
  }
}

INSTANTIATE_TEST_SUITE_P(Bench, Workloads,
                         testing::Values(Words{"h2", "3000", "1"}, Words{"json", "50", "1"},
                                         Words{"xslt", "3", "1"}, Words{"compiler", "5", "1"}));

}  // namespace
}  // namespace weft::jvm
