#include "capture/runs/earlier_runs.h"

#include <gmock/gmock.h>

#include <filesystem>

#include "absl/strings/str_cat.h"
#include "base/testing/test_files.h"
#include "capture/file/capture_file.h"
#include "tests/cli/test_shell.h"

namespace weft {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

// A capture of a JVM that started so many seconds into 1970, padded to `bytes`.
void LeaveCapture(int pid, int second, int64_t bytes = 0) {
  const std::string path =
      WriteCapture({.pid = pid, .start_time_ms = second * 1000}, TestPath("weft-out")).value();
  if (bytes > 0) std::filesystem::resize_file(path, bytes);
}

std::string FilesLeft() { return Shell("cd weft-out; find * -type f | LC_ALL=C sort").out; }

TEST(EarlierRuns, EachKeepsItsCapturesInAFolderThatReportOpens) {
  LeaveCapture(8, 62);
  LeaveCapture(9, 61);
  WriteTestFile("weft-out/capture-notes.json", "mine");
  Shell("weft run -- ./absent");
  EXPECT_EQ(FilesLeft(), "capture-8-62000.json\ncapture-9-61000.json\ncapture-notes.json\n");
  Shell("weft run -- true");
  LeaveCapture(7, 70);
  Shell("weft run -- true");
  EXPECT_EQ(FilesLeft(),
            "capture-notes.json\n"
            "earlier/1970-01-01T00-01-01.000Z/capture-8-62000.json\n"
            "earlier/1970-01-01T00-01-01.000Z/capture-9-61000.json\n"
            "earlier/1970-01-01T00-01-10.000Z/capture-7-70000.json\n");
  EXPECT_THAT(Shell("weft report weft-out/earlier/*01.000Z --format json").out,
              AllOf(HasSubstr("\"pid\":8"), HasSubstr("\"pid\":9"), Not(HasSubstr("\"pid\":7"))));
  EXPECT_THAT(Shell("weft report weft-out").err, HasSubstr("no capture in weft-out"));
  EXPECT_EQ(Shell("stat -c %a weft-out/earlier weft-out/earlier/*").out, "700\n700\n700\n");
}

TEST(EarlierRuns, TakeInAnOlderJvmThatEndsDuringTheRun) {
  LeaveCapture(1, 2);
  EXPECT_THAT(Shell("mv weft-out made; weft run -- cp -r made/. weft-out").err,
              HasSubstr("no capture"));
  EXPECT_EQ(FilesLeft(), "earlier/1970-01-01T00-00-02.000Z/capture-1-2000.json\n");
}

TEST(EarlierRuns, AreDroppedOldestFirstButNeverTheLatest) {
  for (const int second : {1, 2}) {
    LeaveCapture(1, second, kMostEarlierBytes / 2);
    EXPECT_THAT(Shell("weft run -- true").err, Not(HasSubstr("deleted")));
  }
  WriteTestFile("weft-out/earlier/1970-01-01T00-00-01.000Z/notes.txt", "mine");
  LeaveCapture(1, 3);
  EXPECT_THAT(Shell("weft run -- true").err,
              HasSubstr("weft-out/earlier was over its limit of 256 MiB; deleted the oldest 1 "
                        "run, up to 1970-01-01T00-00-01.000Z"));

  Shell("mv weft-out/earlier/*03.000Z weft-out/earlier/keep");
  LeaveCapture(1, 4, kMostEarlierBytes + 1);
  EXPECT_THAT(Shell("weft run -- true").err, HasSubstr("deleted the oldest 1 run, "));
  EXPECT_EQ(FilesLeft(),
            "earlier/1970-01-01T00-00-01.000Z/notes.txt\n"
            "earlier/1970-01-01T00-00-04.000Z/capture-1-4000.json\n"
            "earlier/keep/capture-1-3000.json\n");
}

TEST(EarlierRuns, StayInPlaceIfTheyCannotBeMoved) {
  LeaveCapture(1, 2);
  WriteTestFile("weft-out/earlier", "mine");
  const Outcome outcome = Shell("weft run -- true");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("cannot move an earlier"), HasSubstr("no capture")));
  EXPECT_EQ(FilesLeft(), "capture-1-2000.json\nearlier\n");
}

TEST(EarlierRuns, WaitForAJvmThatIsStillRunning) {
  const Outcome outcome = Shell(absl::StrCat("JAVA=", Absolute("../jdk/bin/java"),
                                             " JAR=", Absolute("tests/cli/programs/programs.jar"),
                                             " AGENT=", Absolute("agent/libweft.so"), R"(
      count() { ls "$1" | grep -c '^capture.*json$'; }
      mkfifo input
      "$JAVA" -agentpath:"$AGENT"=interval=1s -cp "$JAR" Service <input >/dev/null &
      daemon=$!
      exec 3>input
      until ls weft-out/capture-* >/dev/null 2>&1; do kill -0 $daemon || exit; sleep 0.1; done
      # The same id, in the capture of a JVM that must have ended before this one began.
      cp weft-out/capture-* weft-out/capture-$daemon-1000.json
      weft run -- "$JAVA" -cp "$JAR" Service 0
      count weft-out
      exec 3>&-
      wait
      weft run -- true
      count weft-out
      for run in weft-out/earlier/*; do ls "$run" | wc -l; done)"));
  EXPECT_EQ(outcome.out, "2\n0\n1\n1\n1\n") << outcome.err;
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("captured 1 JVM\n"), HasSubstr("is still running, so")));
}

// Runs `script`, in which $KEEPER starts a JVM with the agent that allocates 100 arrays, and
// `arrays` prints how many a report has.
Outcome WithKeeper(std::string_view script) {
  return Shell(absl::StrCat("export JAVA=", Absolute("../jdk/bin/java"),
                            " JAR=", Absolute("tests/cli/programs/programs.jar"),
                            " AGENT=-javaagent:", Absolute("agent/weft-agent.jar"),
                            " KEEPS=", Absolute("tests/cli/programs/keeper.jar"), R"(
      export KEEPER='"$JAVA" "$AGENT$OPTIONS" -cp "$KEEPS" Keeper >/dev/null'
      build() { "$JAVA" -cp "$JAR" Builder "$@"; }
      arrays() { weft report ${1:-weft-out} --format csv | grep -F ',long[],' | cut -d, -f8; }
      )",
                            script));
}

TEST(EarlierRuns, AreSetAsideByAnAgentThatRunsAlone) {
  const Outcome outcome = WithKeeper(R"(
      for i in 1 2 3; do eval "$KEEPER"; done
      arrays; ls weft-out | wc -l; for run in weft-out/earlier/*; do arrays $run; done)");
  EXPECT_EQ(outcome.out, "100\n2\n100\n100\n") << outcome.err;
  EXPECT_THAT(outcome.err, HasSubstr("Earlier runs were moved to weft-out/earlier"));
}

TEST(EarlierRuns, DoNotTakeTheForksOfOneBuild) {
  const Outcome outcome = WithKeeper(R"(
      echo "$KEEPER" >script
      build "$KEEPER" "$KEEPER; true" "sh script; true"; arrays
      build "$KEEPER" "$KEEPER"; arrays
      build build "$KEEPER" build "$KEEPER" "$KEEPER"; arrays
      build "sh script; sh script; true"; arrays)");
  EXPECT_EQ(outcome.out, "300\n200\n200\n100\n") << outcome.err;
}

TEST(EarlierRuns, DoNotTakeJvmsUnderOneWeftRunOrOfOneName) {
  const Outcome outcome = WithKeeper(R"(
      weft run -- sh -c "$KEEPER; unset JAVA_TOOL_OPTIONS; $KEEPER"; arrays
      export OPTIONS==run=nightly; eval "$KEEPER; $KEEPER; $KEEPER"; arrays)");
  EXPECT_EQ(outcome.out, "200\n300\n") << outcome.err;
}

TEST(EarlierRuns, DoNotTakeAJvmThatRanAlongsideAndWasKilled) {
  const Outcome outcome = WithKeeper(R"(
      mkfifo to from; "$JAVA" "$AGENT=interval=off" -cp "$JAR" Service <>to >from & server=$!
      read -r line <from; eval "$KEEPER"; kill -9 $server; wait
      weft report weft-out | grep -c "incomplete: process $server"
      eval "$KEEPER"; weft report weft-out | grep -c incomplete; ls weft-out/earlier/* | wc -l)");
  EXPECT_EQ(outcome.out, "1\n0\n2\n") << outcome.err;
}

TEST(EarlierRuns, AreLeftOutOfAReportEvenIfNobodyMovedThem) {
  const Outcome outcome = WithKeeper(R"(
      for out in a b; do OPTIONS==out=$out; eval "$KEEPER"; done; cp a/* b; arrays b)");
  EXPECT_EQ(outcome.out, "100\n");
  EXPECT_THAT(outcome.err, HasSubstr("b also holds 1 earlier run, left out here"));
}

}  // namespace
}  // namespace weft
