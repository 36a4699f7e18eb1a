// The program survives, whatever goes wrong around it.

#include <sys/resource.h>

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <thread>

#include "absl/strings/str_cat.h"
#include "classfile/testing/jdks.h"
#include "gtest/gtest.h"
#include "tests/jvm/harness/expectations.h"
#include "tests/jvm/harness/launch.h"

namespace weft::jvm {
namespace {

using std::chrono::milliseconds;
using testing::_;
using testing::EndsWith;

constexpr char kJar[] = "tests/faults/programs.jar";

Launch Strained(const std::string& strain, const std::string& options) {
  return {.main = "Strained",
          .arguments = {strain},
          .options = "spec=jdk," + options,
          .classpath = {kJar},
          .out = EndsWith("ready\n")};
}

void AwaitCapture(const Child& child) {
  const std::string folder = child.folder() + "/weft-out";
  for (int waited = 0; waited < 6000; ++waited) {
    std::error_code missing;
    bool captured = false;
    bool pending = false;  // The capture is from before the program's first class.
    for (const auto& entry : std::filesystem::directory_iterator(folder, missing)) {
      captured |= entry.path().extension() == ".json";
      pending |= entry.path().filename().string().starts_with("pending-");
    }
    if (captured && !pending) return;
    std::this_thread::sleep_for(milliseconds(10));
  }
  ADD_FAILURE() << "no capture came";
}

TEST(OddCode, VerifiesBehavesTheSameAndCountsRight) {
  for (const int jdk : Jdks()) {
    Launch launch = {.main = "OddCode",
                     .arguments = {absl::StrCat(jdk), "150"},
                     .options = "track=exact,indirect=off,include=odd.*,spec=jdk",
                     .flags = {"-XX:TieredStopAtLevel=1"},
                     .classpath = WithSystemJars(kJar, {"asm"}),
                     .out = _};
    const Outcome woven = RunOn(jdk, launch);
    launch.agent = Agent::kNone;
    EXPECT_EQ(woven.out, RunOn(jdk, launch).out);
    std::map<int, int64_t> counts;
    for (const Json& row : woven.report.at("sites")) {
      if (row.at("kind") != "factory") counts[row.at("line")] += row.at("allocated").get<int64_t>();
    }
    std::string reported;
    for (const auto& [line, count] : counts) absl::StrAppend(&reported, line, " ", count, "\n");
    EXPECT_TRUE(woven.out.starts_with(reported + "trace")) << "JDK " << jdk;
    EXPECT_GT(counts.size(), 500);
    EXPECT_EQ(woven.report.at("skipped"), Json::array());
    EXPECT_EQ(woven.report.at("violations"), Json::array());
  }
}

void ExpectNoCertainViolation(const Outcome& outcome) {
  for (const Json& violation : outcome.report.at("violations"))
    EXPECT_EQ(violation.at("certainty"), "possible") << violation;
}

TEST(Strain, TheStackRunsOutInsideProbes) {
  for (const char* track : {"track=adaptive", "track=exact"}) {
    Launch launch = Strained("stack", track);
    launch.flags = {"-Xss256k"};
    RunOnEach(launch, ExpectNoCertainViolation);
  }
}

TEST(Strain, TheHeapRunsOutInsideProbes) {
  Launch launch = Strained("heap", "track=adaptive");
  launch.flags = {"-Xmx24m"};
  RunOnEach(launch, ExpectNoCertainViolation);
}

TEST(Strain, ThreadsAreStillAllocatingAtExit) {
  for (const char* track : {"track=adaptive", "track=exact"}) {
    RunOnEach(Strained("threads", track), [](const Outcome& outcome) {
      const Json& total = outcome.report.at("total");
      EXPECT_EQ(total.at("allocated"),
                total.at("freed").get<int64_t>() + total.at("live").get<int64_t>());
      EXPECT_EQ(outcome.report.at("violations"), Json::array());
    });
  }
}

// Sets a fault off after the first periodic capture, and then ends the JVM with `signal`.
Outcome RunWithFault(int signal, const std::function<void(Child&)>& fault) {
  Launch launch = Strained("wait", "interval=1ms");
  launch.status = signal == SIGKILL ? -SIGKILL : 128 + signal;
  launch.err = _;
  launch.while_running = [&](Child& child) {
    child.AwaitOutput("ready");
    AwaitCapture(child);
    fault(child);
    child.Signal(signal);
  };
  return RunOn(HostJdk(), launch);
}

TEST(Output, AFullDiskLeavesTheEarlierCapture) {
  const Outcome outcome = RunWithFault(SIGTERM, [](Child& child) {
    const rlimit nearly_full = {300, 300};
    ASSERT_EQ(prlimit(child.pid(), RLIMIT_FSIZE, &nearly_full, nullptr), 0);
  });
  EXPECT_EQ(outcome.report.at("jvms").at(0).at("reason"), "periodic");
  EXPECT_THAT(outcome.err, testing::HasSubstr("no capture was written"));
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(outcome.folder + "/weft-out"), {}),
            1);
}

TEST(Output, ARemovedFolderIsMadeAgain) {
  const Outcome outcome = RunWithFault(SIGTERM, [](Child& child) {
    std::filesystem::rename(child.folder() + "/weft-out", child.folder() + "/gone");
  });
  EXPECT_EQ(outcome.report.at("jvms").at(0).at("reason"), "exit");
}

TEST(Output, AKillInMidWriteLeavesTheEarlierCaptureAlone) {
  const Outcome outcome = RunWithFault(SIGKILL, [](Child& child) {
    // The JVM is held still to see that the file is still open, and has no name yet.
    const auto is_writing = [&] {
      std::error_code gone;
      const std::string files = absl::StrCat("/proc/", child.pid(), "/fd");
      return std::ranges::any_of(std::filesystem::directory_iterator(files, gone),
                                 [&](const auto& file) {
                                   return std::filesystem::read_symlink(file, gone)
                                              .string()
                                              .starts_with(child.folder() + "/weft-out/#") &&
                                          std::filesystem::hard_link_count(file, gone) == 0;
                                 });
    };
    const auto give_up = std::chrono::steady_clock::now() + std::chrono::seconds(90);
    while (std::chrono::steady_clock::now() < give_up) {
      if (!is_writing()) continue;
      child.Signal(SIGSTOP);
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
      if (is_writing()) return;
      child.Signal(SIGCONT);
    }
    ADD_FAILURE() << "no capture was caught in mid-write";
  });
  EXPECT_EQ(
      std::ranges::count_if(std::filesystem::directory_iterator(outcome.folder + "/weft-out"),
                            [](const auto& file) { return file.path().extension() != ".prom"; }),
      1);
  EXPECT_EQ(outcome.report.at("jvms").at(0).at("reason"), "periodic");
}

TEST(Attaching, ThreadsMayReturnTogetherIntoReplacedMethods) {
  RunOnEach({.main = "Unwind",
             .options = "track=count,indirect=exact",
             .oldest_jdk = 11,
             .classpath = {kJar},
             .while_running =
                 [](Child& child) {
                   child.AwaitOutput("ready");
                   const std::string pid = absl::StrCat(child.pid());
                   Weft({"detach", pid});
                   Weft({"attach", pid, "--track", "count", "--indirect", "exact", "--out",
                         child.folder() + "/weft-out"});
                   classfile::WriteFile(child.folder() + "/go", "");
                 },
             .out = "ready\nunwound 2\n",
             .err = _},
            [](const Outcome& outcome) {
              EXPECT_EQ(Sum(outcome, {.in = "Unwind$Level", .type = "int[]"}, "allocated"), 2000);
            });
}

}  // namespace
}  // namespace weft::jvm
