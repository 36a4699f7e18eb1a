// What works alone works watched, and prints the same.

#include <filesystem>
#include <sstream>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "classfile/testing/jdks.h"
#include "tests/jvm/harness/launch.h"

namespace weft::jvm {
namespace {

using testing::_;

constexpr char kHarmPrograms[] = "tests/faults/programs.jar";

// Each depth is at least `share` of what it was alone.
void ExpectAsDeep(const std::string& watched, const std::string& alone, double share = 1) {
  std::istringstream lines(alone);
  std::string name;
  int compared = 0;
  for (double depth = 0; lines >> name >> depth; ++compared)
    EXPECT_GE(Printed({.out = watched}, name), depth * share) << name;
  EXPECT_GE(compared, 12);
}

void ExpectAsDeep(Launch launch, double share = 1) {
  launch.main = "Deep";
  launch.options = "";
  launch.classpath = {kHarmPrograms};
  launch.out = _;
  RunOnEach(launch, [&](const Outcome& watched) {
    Launch alone = launch;
    alone.agent = Agent::kNone;
    ExpectAsDeep(watched.out, RunOn(watched.jdk, alone).out, share);
  });
}

// Without -Xbatch, the depth hangs on when the JIT gets a turn, with Weft or without.
TEST(Recursion, GoesAsDeepOnANewThread) {
  ExpectAsDeep({.arguments = {"0"}, .flags = {"-Xbatch"}});
}

TEST(Recursion, GoesAsDeepOnAThreadWithItsOwnSize) {
  ExpectAsDeep({.arguments = {"4000000"}, .flags = {"-Xbatch", "-XX:TieredStopAtLevel=3"}});
}

// The main thread has its stack before an agent is loaded.
TEST(Recursion, HasNoRoomReservedForTheInsideOfProbes) {
  ExpectAsDeep({.flags = {"-Xbatch", "-XX:TieredStopAtLevel=3"}}, 0.55);
}

// A few frames go to the calls that set the recursion off, which do have probes.
TEST(Recursion, GoesAsDeepOnAThreadThatIsOlderThanAnAttach) {
  for (const int jdk : Jdks(8, 17)) {
    const auto depths = [&](bool attach) {
      return RunOn(jdk, {.main = "Deep",
                         .arguments = {"go"},
                         .flags = {"-Xbatch", "-XX:TieredStopAtLevel=3"},
                         .agent = Agent::kNone,
                         .classpath = {kHarmPrograms},
                         .while_running =
                             [&](Child& child) {
                               child.AwaitOutput("ready");
                               if (attach)
                                 Weft({"attach", absl::StrCat(child.pid()), "--out",
                                       child.folder() + "/live"});
                               classfile::WriteFile(child.folder() + "/go", "");
                             },
                         .out = _})
          .out;
    };
    ExpectAsDeep(depths(true), depths(false), 0.99);
  }
}

// Runs a command in a new folder, under `weft run` or alone. It must succeed.
Outcome RunCommand(Words command, bool watched) {
  const std::string folder = classfile::NewFolder();
  if (watched) command.insert(command.begin(), {PathOf("cli/weft"), "run", "--"});
  Child child(command, folder);
  EXPECT_EQ(child.Wait(), 0) << child.out() << child.err();
  if (watched) {
    EXPECT_THAT(child.err(), testing::HasSubstr("weft: captured"));
  }
  return {.folder = folder, .out = child.out(), .err = child.err()};
}

std::string Script(const Words& command) {
  const std::string path = classfile::WriteFile(classfile::NewFolder() + "/start",
                                                "#!/bin/sh\n" + absl::StrJoin(command, " "));
  std::filesystem::permissions(path, std::filesystem::perms::owner_all);
  return path;
}

TEST(Recursion, GoesAsDeepOnTheMainThreadUnderWeftRun) {
  for (const int jdk : Jdks()) {
    SCOPED_TRACE(jdk);
    Words command = {HomeOf(jdk) + "/bin/java", "-cp", PathOf(kHarmPrograms), "-Xbatch", "Deep"};
    const std::string alone = RunCommand(command, false).out;
    ExpectAsDeep(RunCommand(command, true).out, alone);
    if (jdk > 8) ExpectAsDeep(RunCommand({Script(command)}, true).out, alone);
    command.insert(command.end() - 1, "-Xss4m");
    ExpectAsDeep(RunCommand(command, true).out, RunCommand(command, false).out);
  }
}

TEST(Recursion, GoesAsDeepWithTheSizeThatAScriptPutsInTheEnvironment) {
  const std::string script =
      Script({R"(JAVA_TOOL_OPTIONS="$JAVA_TOOL_OPTIONS -Xss12m")", HomeOf(HostJdk()) + "/bin/java",
              "-cp", PathOf(kHarmPrograms), "-Xint", "Deep", "0"});
  ExpectAsDeep(RunCommand({script}, true).out, RunCommand({script}, false).out);
}

TEST(ClassArchives, DoNotKeepTheJvmFromStarting) {
  const std::pair<int, Words> cases[] = {
      {17, {"-XX:ArchiveClassesAtExit=app.jsa"}},
      {17, {"-XX:+RecordDynamicDumpInfo"}},
      {21, {"-XX:+AutoCreateSharedArchive", "-XX:SharedArchiveFile=app.jsa"}},
      {25, {"-XX:AOTCacheOutput=app.aot"}}};
  for (const auto& [oldest, flags] : cases) {
    for (const int jdk : Jdks(oldest)) {
      SCOPED_TRACE(absl::StrCat(jdk, " ", flags.front()));
      const auto java = [](int release, Words words) {
        words.insert(words.begin(), HomeOf(release) + "/bin/java");
        words.insert(words.end(), {"-Xmx64m", "-cp", PathOf(kHarmPrograms), "Recovers"});
        return words;
      };
      EXPECT_EQ(RunCommand(java(jdk, flags), true).out, "caught\n");
      const std::string file =
          classfile::WriteFile(classfile::NewFolder() + "/options", absl::StrJoin(flags, "\n"));
      EXPECT_EQ(RunCommand(java(jdk, {"@" + file}), true).out, "caught\n");
      const std::string both =
          Script({absl::StrJoin(java(8, {}), " "), "&&", absl::StrJoin(java(jdk, flags), " ")});
      EXPECT_EQ(RunCommand({Script({both})}, true).out, "caught\ncaught\n");
    }
  }
}

TEST(NativeCode, WithManyLocalReferencesDrawsNoComplaintFromTheJvmsChecks) {
  for (const int jdk : Jdks()) {
    RunOn(jdk, {.main = "ManyReferences",
                .arguments = {PathOf("tests/faults/libmany_references.so")},
                .options = "",
                .flags = jdk >= 22 ? Words{"--enable-native-access=ALL-UNNAMED"} : Words{},
                .classpath = {kHarmPrograms},
                .out = "7\n"});
  }
}

TEST(OutOfMemory, ThatIsCaughtPrintsNothing) {
  RunOnEach(
      {.main = "Recovers", .options = "", .classpath = {kHarmPrograms}, .out = "caught\n"},
      [](const Outcome& outcome) {
        const auto capture = std::filesystem::directory_iterator(outcome.folder + "/weft-out");
        EXPECT_THAT(classfile::ReadFile(capture->path()), testing::HasSubstr("out-of-memory"));
      });
}

TEST(OutOfMemory, LeavesTheUsersLogAsItWas) {
  const Outcome outcome =
      RunOn(HostJdk(), {.main = "Recovers",
                        .options = "",
                        .flags = {"-XX:+UseSerialGC", "-Xlog:jvmti+table=off", "-Xlog:gc::tags",
                                  "-Xlog:all=error:stderr", "-Xlog:all=warning:file=own.log"},
                        .classpath = {kHarmPrograms},
                        .out = testing::AllOf(testing::Not(testing::HasSubstr("Exhausted")),
                                              testing::HasSubstr("caught\n[gc] GC("))});
  EXPECT_EQ(classfile::ReadFile(outcome.folder + "/own.log"), "");
}

}  // namespace
}  // namespace weft::jvm
