#include <csignal>
#include <filesystem>

#include "absl/strings/str_cat.h"
#include "capture/file/capture_reader.h"
#include "classfile/testing/jdks.h"
#include "tests/jvm/harness/expectations.h"
#include "tests/jvm/harness/launch.h"

namespace weft::jvm {
namespace {

using testing::_;

constexpr char kSource[] = "tests/leaks/programs/Server.java";

Launch Server(Agent agent, std::function<void(Child&)> while_running) {
  return {.main = "Server",
          .options = "out=weft-out",
          .flags = {"-Xmx128m", "-Xmn8m"},
          .agent = agent,
          .classpath = {"tests/leaks/programs/programs.jar"},
          .while_running = std::move(while_running),
          .out = _,
          .err = _};
}

// Returns once the server has served at least 500 requests more.
void AwaitRequests(Child& child) {
  const std::string out = child.out();
  child.AwaitOutput(absl::StrCat("SERVED ", 500 * (std::ranges::count(out, '\n') + 1), "\n"));
}

Json ReportOf(const std::string& folder) {
  return Json::parse(Weft({"report", folder, "--format", "json"}));
}

void ExpectAuditLeak(const Json& report) {
  ASSERT_EQ(report.at("leaks").size(), 1) << report.at("leaks") << report.at("jvms");
  EXPECT_EQ(report.at("leaks")[0].at("line"), LineOf(kSource, "kept.add"));
  EXPECT_EQ(report.at("leaks")[0].at("retained_by")[0], "Server.AUDIT");
}

TEST(Attach, FindsALeakAndCanBeRepeatedInAnotherMode) {
  for (const int jdk : Jdks()) {
    SCOPED_TRACE(jdk);
    Launch launch = Server(Agent::kNone, [](Child& child) {
      const std::string pid = absl::StrCat(child.pid());
      child.AwaitOutput("SERVED 0");
      for (const std::string track : {"adaptive", "exact"}) {
        const std::string out = child.folder() + "/" + track;
        Weft({"attach", pid, "--track", track, "--out", out});
        AwaitRequests(child);
        Weft({"detach", pid});
        const Json report = ReportOf(out);
        ExpectAuditLeak(report);
        if (HasFailure()) break;
        const int64_t kept =
            Select(report.at("sites"), {.method = "serve", .type = "byte[]"}).at(0).at("allocated");
        const int64_t dropped =
            Select(report.at("sites"), {.method = "serve", .type = "long[]"}).at(0).at("allocated");
        EXPECT_NEAR(dropped, 50 * kept, 2000) << "both are counted over the same requests";
      }
      classfile::WriteFile(child.folder() + "/stop", "");
    });
    if (jdk >= 21) launch.flags.emplace_back("-XX:+EnableDynamicAgentLoading");
    RunOn(jdk, launch);
  }
}

TEST(Detach, RestoresTheClassesAndFreesInjectedLeaks) {
  Launch launch = Server(Agent::kLibrary, [](Child& child) {
    AwaitRequests(child);
    Weft({"detach", absl::StrCat(child.pid())});
    AwaitRequests(child);
    classfile::WriteFile(child.folder() + "/stop", "");
  });
  launch.options = "spec=leak.toml";
  launch.files["leak.toml"] = "[[inject]]\ntypes = ['long[]']\nmax_bytes = '40MiB'\n";
  launch.flags.emplace_back("-Xlog:redefine+class+load");
  const Outcome outcome = RunOn(HostJdk(), launch);
  EXPECT_GT(Sum(outcome, {}, "injected_bytes"), 39 << 20);
  EXPECT_LT(Printed(outcome, "USED"), 10 << 20);
  EXPECT_THAT(outcome.out, testing::HasSubstr("redefined name=Server"));
  EXPECT_EQ(outcome.report.at("jvms")[0].at("reason"), "detach");
}

TEST(Dump, ReachesTheJarsCopyOfTheAgentAndItsVerdictOutlivesAKill) {
  Launch launch = Server(Agent::kJar, [](Child& child) {
    AwaitRequests(child);
    Weft({"dump", absl::StrCat(child.pid())});
    while (ReportOf(child.folder() + "/weft-out").at("jvms")[0].at("reason") != "periodic")
      AwaitRequests(child);
    child.Signal(SIGKILL);
  });
  launch.options = "interval=200ms";
  launch.status = -SIGKILL;
  const Outcome outcome = RunOn(HostJdk(), launch);
  ExpectAuditLeak(outcome.report);
  EXPECT_GT(Sum(outcome, {.method = "serve", .type = "byte[]"}, "allocated"), 500);
}

TEST(Kill, LeavesTheVerdictThatTheRunningJvmHad) {
  Launch launch = Server(Agent::kLibrary, [](Child& child) {
    const std::string folder = child.folder() + "/weft-out";
    while (!std::filesystem::exists(folder) || ListCaptures(folder)->empty() ||
           ReportOf(folder).at("judged") == false)
      AwaitRequests(child);
    ExpectAuditLeak(ReportOf(folder));
    child.Signal(SIGKILL);
  });
  launch.flags = {"-Xmx128m"};
  launch.status = -SIGKILL;
  ExpectAuditLeak(RunOn(HostJdk(), launch).report);
}

TEST(Signal, IsJudgedBeforeAHookFreesTheLeak) {
  Launch launch = Server(Agent::kLibrary, [](Child& child) {
    child.AwaitOutput("SERVED 1000");
    child.Signal(SIGTERM);
  });
  launch.flags.emplace_back("-Dtidy=true");
  launch.status = 128 + SIGTERM;
  RunOnEach(launch, [](const Outcome& outcome) {
    ExpectAuditLeak(outcome.report);
    EXPECT_EQ(outcome.report.at("jvms")[0].at("reason"), "exit");
    EXPECT_LT(Sum(outcome, {.method = "serve", .type = "byte[]"}, "live"), 500);
    EXPECT_THAT(outcome.report.at("notes").dump(), testing::HasSubstr("before its shutdown hooks"));
  });
}

TEST(OutOfMemory, NamesALeakThatTheErrorThenUnwinds) {
  Launch launch = Server(Agent::kLibrary, nullptr);
  launch.arguments = {"fill"};
  launch.flags = {"-Xmx48m", "-Xmn8m"};
  launch.status = 1;
  launch.err = testing::HasSubstr("OutOfMemoryError");
  RunOnEach(launch, [](const Outcome& outcome) {
    ASSERT_EQ(outcome.report.at("leaks").size(), 1) << outcome.report.at("jvms");
    EXPECT_EQ(outcome.report.at("leaks")[0].at("line"), LineOf(kSource, "kept.add"));
    EXPECT_THAT(outcome.report.at("leaks")[0].at("retained_by")[0],
                testing::HasSubstr("a local variable of Server."));
  });
}

TEST(OutOfMemory, LeavesAVerdictThoughTheJvmDiesOfIt) {
  Launch launch = Server(Agent::kLibrary, nullptr);
  launch.arguments = {"fill"};
  launch.flags = {"-Xmx128m", "-XX:+ExitOnOutOfMemoryError"};
  launch.status = 3;
  RunOnEach(launch, [](const Outcome& outcome) {
    ASSERT_EQ(outcome.report.at("leaks").size(), 1) << outcome.report.at("jvms");
    EXPECT_EQ(outcome.report.at("leaks")[0].at("line"), LineOf(kSource, "kept.add"));
  });
}

TEST(Accept, LetsAKnownHolderGrow) {
  Launch launch = Server(Agent::kLibrary, [](Child& child) {
    child.AwaitOutput("SERVED 1000");
    classfile::WriteFile(child.folder() + "/stop", "");
  });
  launch.options = "spec=known.toml";
  launch.files["known.toml"] = "[[accept]]\nholder = 'Server.AUDIT'\nreason = 'audits are kept'\n";
  const Json report = RunOn(HostJdk(), launch).report;
  EXPECT_EQ(report.at("leaks"), Json::array());
  EXPECT_THAT(report.at("growing").dump(), testing::HasSubstr("audits are kept"));
}

TEST(Injection, InBurstsLeaksOnlyPartOfTheTime) {
  Launch launch = Server(Agent::kLibrary, [](Child& child) {
    child.AwaitOutput("SERVED 1500");
    classfile::WriteFile(child.folder() + "/stop", "");
  });
  launch.options = "spec=leak.toml";
  launch.files["leak.toml"] = "[[inject]]\ntypes = ['byte[]']\nshape = 'bursts'\n";
  const Outcome outcome = RunOn(HostJdk(), launch);
  const Where site = {.method = "serve", .type = "byte[]"};
  EXPECT_GT(Sum(outcome, site, "injected"), 0);
  EXPECT_LT(Sum(outcome, site, "injected"), Sum(outcome, site, "allocated") / 2);
}

}  // namespace
}  // namespace weft::jvm
