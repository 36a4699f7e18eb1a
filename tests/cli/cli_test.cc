// Runs the `weft` binary as a user does, in a folder of each test's own.

#include <gmock/gmock.h>

#include <csignal>
#include <filesystem>

#include "absl/strings/str_cat.h"
#include "base/files/files.h"
#include "base/testing/test_files.h"
#include "capture/file/capture_file.h"
#include "tests/cli/test_shell.h"

namespace weft {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

TEST(Usage, HelpAndVersionSucceed) {
  EXPECT_THAT(Shell("weft --version").out, StartsWith("weft 0."));
  for (const char* command :
       {"", "run", "report", "attach", "dump", "detach", "top", "diff", "drill"}) {
    const Outcome help = Shell(absl::StrCat("weft ", command, " --help"));
    EXPECT_EQ(help.status, 0);
    EXPECT_THAT(help.out, HasSubstr("Examples:"));
  }
}

TEST(Usage, MistakesGiveStatus2BeforeTheProgramStarts) {
  WriteTestFile("bad.toml", "[[inject]]\npercnt = 5");
  WriteTestFile("empty/notes.txt", "");
  const std::pair<std::string_view, std::string_view> cases[] = {
      {"", "no command"},
      {"reprot x", "did you mean \"report\"?"},
      {"run", "needs a command after --"},
      {"run echo started", "put -- before"},
      {"run --trak exact -- echo started", "did you mean \"--track\"?"},
      {"run --track all -- echo started", "--track: unknown mode \"all\""},
      {"run --track count --track exact -- echo started", "--track"},
      {"run --fail-on leaks -- echo started", "did you mean \"leak\"?"},
      {"run --fail-on leak --track count -- echo started", "needs --track adaptive or exact"},
      {"run --interval 5 -- echo started", "--interval: expected a time"},
      {"attach", "expected a JVM's process id"},
      {"dump 0", "expected a JVM's process id"},
      {"attach $$ --fail-on leak", "give it to weft report"},
      {"detach $$ --track exact", "unknown option \"--track\""},
      {"diff $SAMPLE", "needs two folders"},
      {"diff $SAMPLE empty", "no capture in empty"},
      {"drill echo started", "put -- before"},
      {"drill --percent 0 -- echo started", "--percent: each must be above 0"},
      {"drill --leaks 0 -- echo started", "--leaks: must be 1 or more"},
      {"drill --holder lisp -- echo started", "did you mean \"list\"?"},
      {"drill -o absent/score.json -- echo started", "absent/score.json: No such file"},
      {"drill -- false", "the program ended with exit status 1"},
      {"run --spec bad.toml -- echo started", "bad.toml:2: unknown inject key"},
      {"run --sites $SAMPLE -- echo started", "version1.json"},
      {"run --out bad.toml/x -- echo started", "bad.toml/x: Not a directory"},
      {"run -- ./absent", "cannot run \"./absent\""},
      {"report", "needs a folder"},
      {"report absent", "absent: No such file"},
      {"report empty", "no capture in empty"},
      {"report $SAMPLE --format pdf", "unknown format \"pdf\""},
      {"report $SAMPLE -o r.pdf", "choose one with --format"},
      {"report $SAMPLE --top 0", "--top"},
      {"report $SAMPLE -o /dev/full", "/dev/full: No space left"},
      {"report bad.toml -o ./bad.toml --format text", "would overwrite"},
      {"sites absent.jar", "absent.jar"},
  };
  for (const auto& [arguments, message] : cases) {
    const Outcome outcome = Shell(absl::StrCat("weft ", arguments));
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_EQ(outcome.out, "") << arguments;
    EXPECT_THAT(outcome.err, AllOf(StartsWith("weft: "), HasSubstr(message)));
  }
}

// `script` gives the command a terminal.
TEST(Report, IsInColourOnlyOnATerminalThatWantsIt) {
  const Outcome outcome = Shell(R"sh(
      export TERM=xterm; unset NO_COLOR
      coloured() { script -qc "$1" /dev/null </dev/null | grep -q "$(printf '\033')"; echo $?; }
      report='weft report "$SAMPLE"'
      coloured "$report"; coloured "NO_COLOR=1 $report"; coloured "TERM=dumb $report"
      coloured "$report | cat"; coloured "$report -o r.txt; cat r.txt")sh");
  EXPECT_EQ(outcome.out, "0\n1\n1\n1\n1\n") << outcome.err;
}

TEST(Run, LeavesArgumentsStreamsAndStatusAlone) {
  const Outcome outcome = Shell(
      R"(echo in | weft run -- sh -c 'cat; printf "<%s>" "$@"; exit 7' sh '[a,b]' '' -- --help)");
  EXPECT_EQ(outcome.status, 7);
  EXPECT_EQ(outcome.out, "in\n<[a,b]><><--><--help>");
  EXPECT_THAT(outcome.err, HasSubstr("no capture in weft-out"));
}

TEST(Run, PassesSignalsOn) {
  EXPECT_EQ(
      Shell("weft run -- sh -c 'trap \"exit 9\" TERM; kill $PPID; while :; do sleep 0.1; done'")
          .status,
      9);
}

TEST(Run, DiesAsTheProgramDied) {
  EXPECT_EQ(Shell("exec weft run -- sh -c 'kill -USR1 $$'").status, -SIGUSR1);
}

TEST(Run, RefusesAFileThatOnlyLooksLikeACapture) {
  const std::string lookalike = WriteTestFile("weft-out/capture-1-2.json", "mine");
  EXPECT_EQ(Shell("weft run -- true").status, 2);
  EXPECT_TRUE(fs::exists(lookalike));
}

TEST(Run, DoesNotShareItsFolder) {
  const Outcome outcome = Shell("weft run -- weft run -- true");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("another weft run"));
}

TEST(Run, CapturesEachJvmUnderAScriptWhateverThePaths) {
  WriteTestFile("my specs, all/leak.toml", "[[inject]]\ntypes = 'long[]'\nsites = 'Keeper#main'");
  const Outcome outcome = Shell(absl::StrCat("export JAVA=", Absolute("../jdk/bin/java"),
                                             " JAR=", Absolute("tests/cli/programs/keeper.jar"), R"(
      set -e
      weft sites "$JAR" -o sites.json
      JAVA_TOOL_OPTIONS=-Dgreeting=hello weft run --spec 'my specs, all' --sites sites.json \
        --track exact --indirect off --out "it's \"a\", b" -- \
        sh -ec 'mkdir -p elsewhere; cd elsewhere; for i in 1 2; do "$JAVA" -cp "$JAR" Keeper; done'
      weft report "it's \"a\", b" --sites sites.json --format csv)"));
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out, AllOf(StartsWith("hello\nhello\n"),
                                 HasSubstr(",7,array,long[],200,16000,0,200,16000,200,16000,"),
                                 HasSubstr(",11,new,java.lang.IllegalStateException,0,0,")));
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("captured 2 JVMs"), HasSubstr("Next: weft report 'it")));
}

TEST(Run, RecordsTheScopeSoThatUnwatchedSitesGetNoFigures) {
  const Outcome outcome = Shell(absl::StrCat(
      "JAR=", Absolute("tests/cli/programs/keeper.jar"), "; weft sites \"$JAR\" -o sites.json && ",
      "weft run --exclude Keeper -- ", Absolute("../jdk/bin/java"), " -cp \"$JAR\" Keeper && ",
      "weft report weft-out --sites sites.json"));
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("3 sites of the metadata"), Not(HasSubstr("Keeper:"))));
}

// Runs a stand-in for a JVM, which leaves a capture with `search` and exits with `status`.
Outcome FailOnLeak(const LeakSearch& search, int status) {
  constexpr int64_t kYear2100 = 4102444800000;
  std::filesystem::remove_all(TestPath("made"));
  EXPECT_TRUE(WriteCapture({.pid = 1,
                            .start_time_ms = kYear2100,
                            .reason = "exit",
                            .rows = {{.allocated = 1}},
                            .leak_search = search},
                           TestPath("made"))
                  .ok());
  return Shell(absl::StrCat(
      "rm -rf weft-out; weft run --fail-on leak -- sh -c 'cp made/* weft-out; exit ", status, "'"));
}

LeakSearch OneLeak() {
  return {.suspects = {
              {.place = {"a.B", "put", 48}, .held = 9, .path = {"a.B.ALL"}, .holder_steps = 1}}};
}

TEST(Run, FailsOnALeakOnlyIfTheProgramSucceeded) {
  EXPECT_EQ(FailOnLeak(OneLeak(), 0).status, 1);
  EXPECT_EQ(Shell("weft report weft-out --fail-on leak").status, 1);
  EXPECT_EQ(FailOnLeak(OneLeak(), 7).status, 7);
  const Outcome clean = FailOnLeak({}, 0);
  EXPECT_EQ(clean.status, 0);
  EXPECT_THAT(clean.err, Not(HasSubstr("--fail-on")));
  const Outcome unjudged = FailOnLeak({.not_judged = "the run was too short"}, 0);
  EXPECT_EQ(unjudged.status, 2);
  EXPECT_THAT(unjudged.err, HasSubstr("was not judged: the run was too short"));
}

TEST(Run, FailsOnAFindingThoughTheCommandRemovedOrDamagedAFile) {
  FailOnLeak(OneLeak(), 0);
  EXPECT_EQ(
      Shell("rm -rf weft-out; mkdir -p none; echo 'class A {}' > none/A.java; weft sites none -o "
            "gone.json; weft "
            "run --sites gone.json --fail-on leak -- sh -c 'cp made/* weft-out; rm gone.json'")
          .status,
      1);
  EXPECT_EQ(
      Shell("weft run --out damaged --fail-on leak -- sh -c 'echo { > damaged/capture-1-2.json'")
          .status,
      2);
}

TEST(Output, IsItsOwnersAloneAndSurvivesAFailedDrill) {
  FailOnLeak({}, 0);
  EXPECT_EQ(Shell("umask 0; weft report weft-out -o own.html; weft run --out own -- true; stat -c "
                  "%a own.html own")
                .out,
            "600\n700\n");
  EXPECT_EQ(
      Shell("echo old > score.json; weft drill -o score.json -- false >&2; cat score.json").out,
      "old\n");
  EXPECT_THAT(Shell("mkdir -m 777 open; weft run --out open -- true").err,
              HasSubstr("any user could replace"));
}

TEST(Diff, ComparesTwoFolders) {
  Row row{.class_name = "a.B",
          .method = "put",
          .line = 48,
          .type = "a.Item",
          .allocated = 9,
          .allocated_bytes = 144,
          .freed = 8,
          .live = 1,
          .live_bytes = 16};
  ASSERT_TRUE(WriteCapture({.rows = {row}}, TestPath("a")).ok());
  row.line = 51;
  row.freed = 0;
  row.live = 9;
  row.live_bytes = 144;
  ASSERT_TRUE(WriteCapture({.rows = {row}}, TestPath("b")).ok());
  EXPECT_THAT(Shell("weft diff a b").out, AllOf(HasSubstr("+128 B"), HasSubstr("a.B:51 (was 48)")));
  EXPECT_THAT(Shell("weft diff a b --format json").out, HasSubstr(R"("growth_bytes":128,)"));
  EXPECT_THAT(Shell("weft diff b a").out, StartsWith("No site left more"));
}

TEST(Report, TheExtensionPicksTheFormat) {
  EXPECT_THAT(Shell("weft report $SAMPLE -o r.JSON && cat r.JSON").out,
              StartsWith(R"({"format":"weft-report")"));
  const Outcome csv = Shell("weft report $SAMPLE -o r.csv && cat r.csv");
  EXPECT_THAT(csv.out, StartsWith("class,method,"));
  EXPECT_THAT(csv.err, HasSubstr("matched no site"));
}

TEST(Report, ShowsSourceTextWithoutMetadata) {
  WriteTestFile("src/a/B.java", absl::StrCat("package a; class Item {} class B { void put(int i) {",
                                             std::string(47, '\n'), "Object o = new Item();\n",
                                             "o.toString(); }}"));
  EXPECT_THAT(Shell("weft report $SAMPLE --sources src").out,
              AllOf(HasSubstr("new Item()"), HasSubstr("o.toString()")));
}

TEST(Report, TopLimitsTheRows) {
  EXPECT_THAT(Shell("weft report $SAMPLE --top 1").out, Not(HasSubstr("byte[]")));
  EXPECT_THAT(Shell("weft report $SAMPLE --all").out, HasSubstr("byte[]"));
}

}  // namespace
}  // namespace weft
