#include <gmock/gmock.h>

#include "absl/strings/str_split.h"
#include "capture/file/capture_reader.h"
#include "capture/runs/signpost.h"
#include "cli/top/frame.h"
#include "report/merge/merge.h"
#include "tests/cli/test_service.h"

namespace weft {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

Sight Leaking() {
  Capture capture = ReadCapture("capture/testdata/version2.json").value();
  capture.resources = {.footprints = {{.resident = 900, .heap = 500}}};
  return {.pid = 7, .folder = "/out", .report = MergeCaptures({capture}).value()};
}

TEST(TopFrame, HasTheLineTheTimeLeftAndTheAccount) {
  EXPECT_THAT(TopFrame(Leaking(), 0, {}, {}),
              AllOf(HasSubstr("1. Backlog:17 leaks"), HasSubstr("the heap is full in about"),
                    HasSubstr("Resident memory, 900 B:\n  heap 500 B, code 0 B, "),
                    HasSubstr("Largest holders:"), Not(HasSubstr("\x1b"))));
}

TEST(TopFrame, FitsAnyWindowAndKeepsTheVerdictLongest) {
  const Sight sight = Leaking();
  for (const size_t columns : {1, 2, 7, 20, 40, 80}) {
    for (const size_t rows : {1, 5, 24}) {
      const std::vector<std::string> lines =
          absl::StrSplit(TopFrame(sight, 0, {columns, rows}, {}), '\n');
      EXPECT_LE(lines.size() - 1, rows);
      for (const std::string& line : lines) EXPECT_LE(line.size(), columns) << line;
    }
  }
  EXPECT_THAT(TopFrame(sight, 0, {110, 12}, {}),
              AllOf(HasSubstr("the heap is full"), Not(HasSubstr("Largest holders"))));
}

TEST(TopFrame, DropsResidentMemoryBeforeAnyLeak) {
  Sight sight = Leaking();
  std::vector<Leak>& leaks = sight.report->leaks;
  leaks.resize(4, Leak(leaks.front()));
  EXPECT_THAT(TopFrame(sight, 0, {110, 20}, {}),
              AllOf(HasSubstr("4. Backlog:17 leaks"), Not(HasSubstr("Resident"))));
}

TEST(TopFrame, CannotDriveTheTerminal) {
  Sight sight = Leaking();
  Report& report = *sight.report;
  sight.folder = report.jvms[0].main = report.leaks[0].holder = report.leaks[0].type =
      report.holders[0].holder = "\x1b[2J\r\a\xc2\x9b";
  sight.trouble = absl::DataLossError(sight.folder);
  EXPECT_THAT(TopFrame(sight, 0, {}, {}), Not(testing::ContainsRegex("\x1b|\r|\a|\xc2\x9b")));
}

TEST(Wrapped, BreaksNamesAtDotsAndCountsWideCharactersTwice) {
  EXPECT_THAT(Wrapped("by com.acme.shop.Cart", 12, 2),
              ElementsAre("by", "  com.acme.", "  shop.Cart"));
  EXPECT_THAT(Wrapped("漢字漢", 5, 0), ElementsAre("漢字", "漢"));
}

TEST(Signpost, TellsAnyPathUntilItIsTakenDown) {
  const auto read = [] { return ReadSignpost(ReadFileStart("/proc/self/maps", 1 << 20).value()); };
  const std::string folder = "/a b:\n" + std::string(3000, 'x') + " (deleted)";
  {
    const Signpost earlier({1, "/earlier"});
    const Signpost latest({2, folder});
    EXPECT_EQ(read().value().folder, folder);
  }
  EXPECT_FALSE(read());
}

TEST(Top, FindsTheCapturesHoweverTheWatchBegan) {
  const Outcome outcome = WithServices(R"sh(
      look() {
        out=$1; await 'ls "$out"/capture-$PID-* >/dev/null 2>&1'
        (cd /; weft top $PID) | grep -c "^Service (process $PID)"; finish
      }
      serve "$JAVA" "$NATIVE=interval=1s,out=a b"; look 'a b'
      serve "$JAVA" "$AGENT=interval=1s"; look weft-out
      serve "$JAVA"; weft attach $PID --out attached >/dev/null; look attached
      serve weft run --interval 1s --out run -- sh -c 'echo $$ >pid; exec "$@"' sh "$JAVA"
      PID=$(cat pid); look run)sh");
  EXPECT_EQ(outcome.out, "1\n1\n1\n1\n") << outcome.err;
}

TEST(Top, SaysWhatToDoAndTakesNoCapture) {
  const Outcome outcome = WithServices(R"(
      serve "$JAVA" "$NATIVE=interval=off"; weft top $PID | tr -s '\n ' ' ' | grep -c "weft dump $PID"
      ls weft-out | grep -c capture
      weft detach $PID >/dev/null; weft top $PID 2>&1 | grep -c "weft attach $PID"; finish
      serve "$JAVA"; weft top $PID; echo $?; finish; weft top $$; weft top x)");
  EXPECT_EQ(outcome.out, "1\n0\n1\n2\n") << outcome.err;
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("not watching this JVM; start with: weft attach"),
                                 HasSubstr("not a HotSpot JVM"), HasSubstr("process id")));
}

// `script` gives the command a terminal, and passes its own input on as keys.
TEST(Top, GivesTheTerminalBackHoweverItEnds) {
  WriteTestFile("login", R"(stty -g >before
      sh -c 'echo $$ >top; exec weft top $0' $1; echo "status $?"
      stty -g | cmp - before && echo restored)");
  const Outcome outcome = WithServices(R"sh(
      serve "$JAVA"; weft attach $PID >/dev/null; mkfifo keys; exec 4<>keys
      for ending in 'printf q >&4' 'kill $(cat top)' 'exec 3>&-'; do
        rm -f seen; TERM=xterm script -qc "sh login $PID" /dev/null <keys >seen 3>&- & terminal=$!
        await 'grep -qs "watched for" seen'; eval "$ending"; wait $terminal
        grep -aoE '1049[hl]|status [0-9]+|restored|has ended' seen | xargs
      done; finish)sh");
  EXPECT_EQ(outcome.out,
            "1049h 1049l status 0 restored\n"
            "1049h 1049l status 143 restored\n"
            "1049h 1049l has ended status 0 restored\n")
      << outcome.err;
}

}  // namespace
}  // namespace weft
