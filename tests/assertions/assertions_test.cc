// `weft.api.Memory`, with nothing but its jar and beside an agent.

#include <map>
#include <regex>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "classfile/testing/jdks.h"
#include "tests/field/cases.h"
#include "tests/jvm/harness/expectations.h"

namespace weft::jvm {
namespace {

using testing::_;
using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

constexpr char kApi[] = "agent/api/weft-api.jar";
constexpr char kOwnPrograms[] = "tests/assertions/programs/programs.jar";

Launch WithApi(const std::string& main, int jdk, Agent agent = Agent::kNone) {
  // Without this flag, JDK 24 and later print a warning, which the harness takes for a fault.
  return {.main = main,
          .options = "",
          .flags = jdk >= 24 ? Words{"--enable-native-access=ALL-UNNAMED"} : Words{},
          .agent = agent,
          .classpath = {kOwnPrograms, kApi},
          .out = _};
}

// What each check printed after its name, on one line.
std::map<std::string, std::string> Failures(const Outcome& outcome) {
  std::map<std::string, std::string> failures;
  for (const std::string_view part : absl::StrSplit(outcome.out, "== ", absl::SkipEmpty())) {
    const size_t end = part.find('\n');
    failures[std::string(part.substr(0, end))] =
        std::regex_replace(std::string(part.substr(end + 1)), std::regex("\\s+"), " ");
  }
  return failures;
}

void ExpectTheScenarios(const Outcome& outcome) {
  std::map<std::string, std::string> failures = Failures(outcome);
  const Words lines =
      absl::StrSplit(classfile::ReadFile("tests/assertions/programs/Scenarios.java"), '\n');
  for (size_t i = 0; i < lines.size(); ++i) {
    std::smatch mark;
    if (!std::regex_search(lines[i], mark, std::regex("; // (\\w+): (.*)"))) continue;
    EXPECT_THAT(
        failures.at(mark[1]),
        AllOf(StartsWith("1 leak found"), HasSubstr(absl::StrCat("1. Scenarios:", i + 1, " leaks")),
              HasSubstr(mark[2])));
    failures.erase(mark[1]);
  }
  EXPECT_EQ(failures.extract("thrown").mapped(), "true 5 ");
  EXPECT_GT(failures.size(), 10);
  EXPECT_THAT(failures, testing::Each(testing::Pair(_, "")));
}

void ExpectTheOthers(const Outcome& outcome) {
  const auto at = [](const char* mark) {
    return absl::StrCat("Others:", LineOf("tests/assertions/programs/Others.java", mark), ": ");
  };
  const std::map<std::string, std::string> failures = Failures(outcome);
  EXPECT_THAT(failures.at("kept"),
              StartsWith("The Others$Session is still held by Others$Registry.open. Path from a "
                         "root: Others.REGISTRY Others$Registry.open java.util.HashMap.table"));
  EXPECT_THAT(failures.at("over"),
              StartsWith("The action allocated 1,016 bytes, and its limit is 1,015."));
  EXPECT_THAT(
      failures.at("lines"),
      HasSubstr(absl::StrCat("run: ", at("// large"), "39.1 KiB in 1 java.lang.Object[] object ",
                             at("// small"), "7.8 KiB in 100 long[] objects")));
  EXPECT_THAT(failures.at("mixed"),
              HasSubstr(at("// between") + "976.6 KiB in 100 long[] objects"));
  EXPECT_THAT(failures.at("many"),
              AllOf(HasSubstr("16,000,000 bytes"),
                    HasSubstr("estimated from one more run: " + at("// many") + "1")));
  for (const char* name : {"released", "soft", "none", "loading", "exactly"})
    EXPECT_EQ(failures.at(name), "") << name;
}

TEST(Assertions, TheJarAloneIsEnoughOnEachJdk) {
  for (const int jdk : Jdks()) {
    SCOPED_TRACE(jdk);
    ExpectTheScenarios(RunOn(jdk, WithApi("Scenarios", jdk)));
    ExpectTheOthers(RunOn(jdk, WithApi("Others", jdk)));
  }
}

TEST(Assertions, TheyUseAnAgentThatIsThereAlready) {
  ExpectTheScenarios(RunOn(HostJdk(), WithApi("Scenarios", HostJdk(), Agent::kLibrary)));
  const Outcome outcome = RunOn(HostJdk(), WithApi("Others", HostJdk(), Agent::kJar));
  ExpectTheOthers(outcome);
  EXPECT_THAT(outcome.report.at("notes").dump(), HasSubstr("borrowed the heap sampler"));
}

void ExpectTheCases(const std::string& folder, const std::set<std::string>& names) {
  for (const std::string mode : {"leak", "fixed"}) {
    std::vector<FieldCase> cases = FieldCases(folder);
    std::erase_if(cases, [&](const FieldCase& each) {
      return each.mode != mode || !names.contains(each.name);
    });
    Launch launch = WithApi("Field", HostJdk());
    launch.arguments = {mode};
    launch.err = _;  // Netty's own detector may speak.
    for (const FieldCase& each : cases) {
      launch.arguments.push_back(each.name);
      std::ranges::copy(each.ClassPath(), std::back_inserter(launch.classpath));
    }
    const std::map<std::string, std::string> failures = Failures(RunOn(HostJdk(), launch));
    EXPECT_FALSE(cases.empty());
    for (const FieldCase& each : cases) {
      SCOPED_TRACE(each.name + " " + mode);
      const std::string& failure = failures.at(each.name);
      std::smatch place;
      const bool found =
          std::regex_search(failure, place, std::regex(R"(^1 leak found .*? 1\. (\S+):(\d+) )"));
      EXPECT_TRUE(mode == "leak" ? found : failure.empty()) << failure;
      if (!found) continue;
      each.ExpectAMarkedLine({{"class", place.str(1)}, {"line", std::stoi(place[2])}});
      EXPECT_THAT(failure, HasSubstr(each.Header("Holder")));
    }
  }
}

// The two backlogs are left out: whether those leak depends on the pace of the requests. So is
// native memory, which has no line under -Xcheck:jni; tests/maven has it.
TEST(Assertions, TheFieldsLeaksFailAndTheirTwinsPass) {
  ExpectTheCases("tests/field/programs",
                 {"BesideLargeHeap", "FillingLru", "FullCache", "HookPerClient", "MeterPerUser",
                  "Reservoirs", "SharedException", "ShutdownFuture", "SoftPages", "WeakValueKey"});
  ExpectTheCases("tests/resources/cases",
                 {"DirectPerUpload", "DirectoryListing", "ExecutorPerCall", "FillingDirectLru",
                  "NettyUnreleased", "PluginReload", "TimerPerCall"});
}

TEST(Assertions, WhatCannotBeCheckedFailsAndSaysWhy) {
  const auto expect = [](const Launch& launch, const char* reason) {
    const std::map<std::string, std::string> failures = Failures(RunOn(HostJdk(), launch));
    EXPECT_THAT(failures.at("kept"),
                AllOf(StartsWith("Weft could not check: "), HasSubstr(reason)));
  };
  Launch launch = WithApi("Others", HostJdk());
  launch.flags.emplace_back("-Djava.io.tmpdir=missing");
  launch.err = _;
  expect(launch, "java.io.tmpdir (missing)");
  launch = WithApi("Others", HostJdk(), Agent::kLibrary);
  launch.options = "track=count";
  expect(launch, "track count");
}

TEST(Assertions, ClassLoadersAndAgentsMayComeAndGo) {
  Launch launch = WithApi("Isolated", HostJdk());
  launch.classpath = {kOwnPrograms};
  launch.arguments = {PathOf(kApi), "wait"};
  launch.while_running = [](Child& child) {
    const std::string pid = std::to_string(child.pid());
    child.AwaitOutput("waiting 0");
    Weft({"attach", pid, "--out", child.folder() + "/attached"});
    classfile::WriteFile(child.folder() + "/go0", "");
    child.AwaitOutput("waiting 1");
    Weft({"detach", pid});
    classfile::WriteFile(child.folder() + "/go1", "");
  };
  const Outcome outcome = RunOn(HostJdk(), launch);
  EXPECT_EQ(Words(absl::StrSplit(outcome.out, "held by Isolated.KEPT")).size(), 4) << outcome.out;
}

}  // namespace
}  // namespace weft::jvm
