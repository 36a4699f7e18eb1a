// How the agent starts, and what it leaves however the JVM ends.

#include <csignal>
#include <filesystem>

#include "absl/strings/str_split.h"
#include "classfile/testing/jdks.h"
#include "tests/jvm/harness/expectations.h"

namespace weft::jvm {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

std::function<void(Child&)> OnceReady(int signal) {
  return [signal](Child& child) {
    child.AwaitOutput("ready\n");
    child.Signal(signal);
  };
}

// The program would print if its finalizer or its cleaner ran.
void ExpectFinalCapture(Launch launch) {
  launch.main = "Ending";
  RunOnEach(launch, [](const Outcome& outcome) {
    EXPECT_EQ(outcome.report.at("jvms").at(0).at("reason"), "exit");
    EXPECT_EQ(Sum(outcome, {.type = "Ending"}, "freed"), 90);
    EXPECT_EQ(Sum(outcome, {.type = "Ending"}, "live"), 10);
    EXPECT_EQ(Sum(outcome, {.type = "short[]"}, "live"), 1) << "from the program's shutdown hook";
    const std::filesystem::directory_iterator files(outcome.folder + "/weft-out");
    EXPECT_EQ(std::distance(begin(files), end(files)), 1);
  });
}

TEST(Ending, ByReturning) { ExpectFinalCapture({.arguments = {"return"}}); }

TEST(Ending, BySystemExit) {
  ExpectFinalCapture({.arguments = {"exit"}, .flags = {"-XX:+DisableExplicitGC"}, .status = 3});
}

TEST(Ending, ByAnUncaughtException) {
  ExpectFinalCapture({.arguments = {"throw"},
                      .status = 1,
                      .err = testing::MatchesRegex("[^\n]*: uncaught\n\tat Ending.main[^\n]*\n")});
}

TEST(Ending, BySigterm) {
  ExpectFinalCapture({.arguments = {"wait"},
                      .while_running = OnceReady(SIGTERM),
                      .status = 128 + SIGTERM,
                      .out = "ready\n"});
}

TEST(Ending, ByHaltSaysThatLiveMayHoldGarbage) {
  RunOnEach({.main = "Ending", .arguments = {"halt"}, .status = 4}, [](const Outcome& outcome) {
    EXPECT_EQ(outcome.report.at("jvms").at(0).at("reason"), "halt");
    EXPECT_EQ(outcome.report.at("jvms").at(0).at("collected"), false);
    EXPECT_THAT(outcome.report.at("notes"), testing::Not(IsEmpty()));
    EXPECT_EQ(Sum(outcome, {.type = "Ending"}, "allocated"), 100);
  });
}

TEST(Ending, ByAKillAfterRunningOutOfMemory) {
  RunOnEach({.main = "Ending",
             .arguments = {"exhaust"},
             .options = "",
             .flags = {"-Xmx16m"},
             .while_running = OnceReady(SIGKILL),
             .status = -SIGKILL,
             // From JDK 11 on, the JVM logs that it tells an agent.
             .out = "ready\n"},
            [](const Outcome& outcome) {
              EXPECT_EQ(outcome.report.at("jvms").at(0).at("reason"), "out-of-memory");
              EXPECT_GT(Sum(outcome, {.type = "long[]"}, "live_bytes"), 8 << 20);
            });
}

TEST(Ending, WithNowhereToWriteKeepsTheStatus) {
  RunOn(HostJdk(), {.main = "Ending",
                    .arguments = {"exit"},
                    .options = "out=taken/below",
                    .files = {{"taken", ""}},
                    .status = 3,
                    .err = HasSubstr("weft: no capture was written"),
                    .captures = false});
}

TEST(Starting, ASecondCopyDoesNothing) {
  for (const std::string& first : {"-agentpath:" + PathOf("agent/libweft.so"),
                                   "-javaagent:" + PathOf("agent/weft-agent.jar")}) {
    for (const Agent second : {Agent::kLibrary, Agent::kJar}) {
      ExpectCommentsOnEach(
          {.main = "Basics",
           .flags = {first},
           .agent = second,
           .err = "weft: the agent is already loaded; this second copy does nothing\n"});
    }
  }
}

TEST(Starting, ClassDataSharingStaysOn) {
  for (const Agent agent : {Agent::kLibrary, Agent::kJar}) {
    RunOnEach({.main = "Basics",
               .options = "",
               .flags = {"-Xshare:on", "-verbose:class"},
               .oldest_jdk = 17,
               .agent = agent,
               .out = HasSubstr("java.util.HashMap source: shared objects file")},
              [](const Outcome& outcome) { EXPECT_GT(Sum(outcome, {}, "allocated"), 0); });
  }
}

// The last word of each line of a tool's output that holds `marker`.
Words LastWords(Words command, std::string_view marker) {
  command[0] = classfile::Installed("toolchain/bin/" + command[0]);
  command.push_back(PathOf("agent/libweft.so"));
  Child tool(command, ".");
  EXPECT_EQ(tool.Wait(), 0);
  Words words;
  for (const std::string_view line : absl::StrSplit(tool.out(), '\n')) {
    if (line.find(marker) != line.npos) words.emplace_back(line.substr(line.rfind(' ') + 1));
  }
  return words;
}

TEST(Library, NeedsOnlyLibcAndExportsOnlyItsEntryPoints) {
  EXPECT_THAT(LastWords({"readelf", "--dynamic"}, "(NEEDED)"),
              testing::AllOf(
                  testing::Contains("[libc.so.6]"),
                  testing::Each(testing::ContainsRegex("^.(lib(c|m|dl|pthread)\\.so|ld-linux)"))));
  EXPECT_THAT(LastWords({"nm", "--dynamic", "--defined-only"}, " "),
              testing::UnorderedElementsAre("Agent_OnAttach", "Agent_OnLoad", "JNI_OnLoad",
                                            "Java_weft_api_Engine_start"));
}

}  // namespace
}  // namespace weft::jvm
