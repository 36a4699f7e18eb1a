// Input past a limit is refused with status 2 and its name, by a process that has 1 GB.
// Output past one is an error, and destroys nothing.

#include <csignal>
#include <vector>

#include "gmock/gmock.h"
#include "tests/cli/test_shell.h"

namespace weft {
namespace {

void ExpectRefusal(const std::string& prepare, const std::string& command,
                   const std::string& file) {
  const Outcome outcome = Shell(absl::StrCat(prepare, "; ulimit -v 1000000; weft ", command));
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, testing::AllOf(testing::HasSubstr(file), testing::HasSubstr("limit")));
}

TEST(Limits, AnEntry) {
  ExpectRefusal("truncate -s 65M A.class; jar cfM big.jar A.class", "sites big.jar", "big.jar");
  ExpectRefusal("true", "check big.jar", "big.jar");
}

TEST(Limits, ArchivesInArchives) {
  ExpectRefusal(
      "touch A.class; jar cfM 0.jar A.class; for i in 1 2 3 4 5 6 7 8 9; do jar cfM $i.jar $((i - "
      "1)).jar; done",
      "sites 9.jar", "9.jar");
}

TEST(Limits, ASpecsSize) {
  for (const std::string file : {"big.toml", "big.crysl", "big.properties"}) {
    ExpectRefusal("truncate -s 2G " + file, "run --spec " + file + " -- true", file);
  }
}

TEST(Limits, ASpecsDepth) {
  const std::string deep(900, '(');
  WriteTestFile(
      "deep.toml",
      "[[guard]]\nname = 'a'\ntype = 'A'\n[[guard.on]]\ncall = 'b'\nrequires = '" + deep + "'");
  WriteTestFile("deep.crysl", "SPEC A\nCONSTRAINTS " + deep);
  WriteTestFile("arrays.toml", "a = " + std::string(100, '[') + std::string(100, ']'));
  for (const std::string file : {"deep.toml", "deep.crysl", "arrays.toml"})
    ExpectRefusal("true", "run --spec " + file + " -- true", file);
}

// Its output is a pipe, to which no size limit applies.
std::string UnderSizeLimit(int blocks, std::string_view command) {
  return Shell(absl::StrCat("(ulimit -f ", blocks, "; ", command, "; echo status $?) 2>&1 | cat"))
      .out;
}

TEST(Output, AFailedWriteKeepsTheOldFileAndMakesNoNewOne) {
  const std::string jar = Absolute("tests/cli/programs/keeper.jar");
  for (const std::string& command : std::vector<std::string>{
           "check " + jar, "sites " + jar, "report $SAMPLE", "diff $SAMPLE $SAMPLE"}) {
    WriteTestFile("out/old.json", "good");
    for (const char* file : {"out/old.json", "out/new.json"}) {
      EXPECT_EQ(UnderSizeLimit(0, absl::StrCat("weft ", command, " -o ", file)),
                absl::StrCat("weft: ", file, ": File too large\nstatus 2\n"));
    }
    EXPECT_EQ(Shell("ls -A out; cat out/old.json").out, "old.json\ngood") << command;
  }
}

TEST(Output, ADrillThatFailsLeavesNoEmptyScore) {
  EXPECT_EQ(Shell("weft drill -o score.json -- false; test -e score.json").status, 1);
}

TEST(Output, KeepsLinksAndModes) {
  EXPECT_EQ(Shell(R"(set -e; mkdir real links; echo old > real/a; chmod 664 real/a
      ln -s ../real/a links/a; ln -s links/a first; ln -s ../real/b links/dangling
      weft report $SAMPLE -o first; weft report $SAMPLE -o links/dangling
      weft report $SAMPLE | cmp - real/a; cmp real/a real/b
      stat -c '%n %a' first links/* real/*)")
                .out,
            "first 777\nlinks/a 777\nlinks/dangling 777\nreal/a 664\nreal/b 600\n");
  EXPECT_THAT(Shell("ln -s loop loop; weft report $SAMPLE -o loop").err,
              testing::StartsWith("weft: loop: Too many levels"));
}

TEST(Output, WritesThroughWhatIsNoFile) {
  const Outcome outcome = Shell(R"(set -e; weft report $SAMPLE > plain
      weft report $SAMPLE -o /dev/stdout | cmp - plain
      { echo a; weft report $SAMPLE -o /dev/stdout; echo b; } > log
      { echo a; cat plain; echo b; } | cmp - log
      mkfifo pipe; weft report $SAMPLE -o pipe & cmp pipe plain; wait $!; test -p pipe)");
  EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
}

TEST(Output, AFailedWriteToStdoutIsAnError) {
  for (const std::string command : {"report $SAMPLE", "completion", "--help", "--version"}) {
    const Outcome outcome = Shell("weft " + command + " > /dev/full");
    EXPECT_EQ(outcome.status, 2) << command;
    EXPECT_EQ(outcome.err, "weft: stdout: No space left on device\n");
    EXPECT_EQ(UnderSizeLimit(0, "weft " + command + " > file"),
              "weft: stdout: File too large\nstatus 2\n");
  }
}

TEST(SizeLimit, TheProgramInheritsWhatWeftWasGiven) {
  const std::string run = "weft run -- sh -c 'echo x > file' 2>/dev/null";
  EXPECT_THAT(UnderSizeLimit(0, run), testing::EndsWith(absl::StrCat(128 + SIGXFSZ, "\n")));
  EXPECT_EQ(UnderSizeLimit(0, "trap '' XFSZ; " + run), "status 1\n");
}

TEST(SizeLimit, TheAgentHarmsNoProgramThatWouldDieOfIt) {
  WriteTestFile("Strict.java", R"(import sun.misc.*;
      class Strict { public static void main(String[] args) {
        Signal.handle(new Signal("XFSZ"), SignalHandler.SIG_DFL);
      }})");
  ASSERT_EQ(Shell("javac Strict.java").status, 0);
  for (const std::string flag : {"", "-Xrs"}) {
    EXPECT_THAT(UnderSizeLimit(0, "weft run -- java -XX:-UsePerfData " + flag + " Strict"),
                testing::AllOf(testing::HasSubstr(".json: File too large"),
                               testing::EndsWith("status 0\n")));
  }
}

}  // namespace
}  // namespace weft
