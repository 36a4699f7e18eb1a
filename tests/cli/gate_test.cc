// `--fail-on` around real JVMs: it passes only what it has looked at.

#include <gmock/gmock.h>

#include "absl/strings/str_cat.h"
#include "tests/cli/test_shell.h"

namespace weft {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

// Runs `script`, in which `gate COMMANDS` runs shell commands under a gate that a spec sets, and
// `./tenant MODE` is a program in its scope. `start` leaves one running, whose id is in `pid`.
Outcome WithGate(std::string_view script) {
  WriteTestFile("door.toml", R"(
      [monitor]
      fail_on = "violation"
      include = ["Tenant", "Damaged"]
      [[guard]]
      name = "door"
      type = "Tenant$Door"
      flags = { open = false }
      at_end = ["!open"]
      [[guard.on]]
      call = "open"
      then = { open = true }
      [[guard.on]]
      call = "close"
      before = { open = false })");
  WriteTestFile("tenant", "#!/bin/sh\nexec \"$JAVA\" -cp \"$JAR\" Tenant \"$@\"\n");
  WriteTestFile("start", R"(#!/bin/sh
      rm -f to from; mkfifo to from
      ./tenant wait <>to >from & echo $! >pid; read -r line <from)");
  return Shell(absl::StrCat("export JAVA=", Absolute("../jdk/bin/java"),
                            " JAR=", Absolute("tests/cli/programs/programs.jar"), R"(
      chmod +x tenant start
      gate() { commands=$1; shift; weft run --spec door.toml "$@" -- sh -c "$commands"; }
      )",
                            script));
}

// Of both `weft run` and `weft report`.
void ExpectBlind(std::string_view run, std::string_view why, std::string_view then = "") {
  const Outcome outcome = WithGate(absl::StrCat(
      run, "; echo $?; weft report weft-out --fail-on violation 2>&1 >/dev/null; echo $?; ", then));
  EXPECT_THAT(outcome.out, AllOf(testing::StartsWith("2\n"), HasSubstr(std::string(why)),
                                 testing::EndsWith("\n2\n")))
      << run;
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("could not be checked"), HasSubstr(std::string(why))));
}

TEST(Gate, PassesWhatItLookedAtBesideJvmsOutsideTheScope) {
  for (const char* track : {"adaptive", "off"}) {
    const Outcome outcome = WithGate(absl::StrCat(
        R"(gate '"$JAVA" -version; ./tenant exit
                 "$JAVA" -cp "$JAR" Builder "kill -9 \$PPID"; true' --track )",
        track, " && weft report weft-out --fail-on violation"));
    EXPECT_EQ(outcome.status, 0) << outcome.err;
  }
}

TEST(Gate, AFindingComesBeforeABlindSpot) {
  EXPECT_EQ(WithGate("gate './tenant halt; ./tenant forget'").status, 1);
}

TEST(Gate, ClosesIfNothingInScopeRan) {
  ExpectBlind("gate true", "no capture in weft-out");
  ExpectBlind("gate '\"$JAVA\" -version'", "run code in scope");
  ExpectBlind("gate './tenant forget' --include Other", "run code in scope");
}

TEST(Gate, ClosesOnAJvmThatWasKilled) {
  ExpectBlind(
      "gate './tenant exit; ./start; kill -9 $(cat pid); while grep -qs VmSize "
      "/proc/$(cat pid)/status; do sleep 0.1; done' --interval off",
      "it was killed");
  ExpectBlind("gate './start; weft dump $(cat pid) >&2; kill -9 $(cat pid); ./tenant exit'",
              "left no last capture");
}

TEST(Gate, ClosesOnAJvmThatIsStillRunning) {
  ExpectBlind("gate './start; ./tenant exit' --interval off", "is still running",
              "kill -9 $(cat pid)");
}

TEST(Gate, ClosesOnCodeWithoutGuards) {
  ExpectBlind("gate './tenant damaged'", "1 class unwatched, such as Damaged");
  ExpectBlind("gate './tenant remote'", "has calls without guards");
}

TEST(Gate, ClosesWithoutTheCollectionThatAtEndNeeds) {
  ExpectBlind("gate './tenant halt'", "without a full collection");
}

TEST(Gate, ClosesOnProofsFromStaleMetadata) {
  // The proofs are of Tenant's own calls, and the class that loads later is not the one described.
  ExpectBlind(R"(mkdir -p old; echo 'class Tenant$Loader {}' >old/L.java
      "${JAVA}c" -d old old/L.java; rm old/L.java; unzip -qn "$JAR" 'Tenant*' -x '*Careless*' -d old
      weft sites old --spec door.toml -o sites.json >&2
      gate './tenant damaged' --sites sites.json)",
              "on proofs from metadata that is out of date");
}

TEST(Gate, SaysWhyACaptureCouldNotBeWritten) {
  // The limit stands for a full disk. It spares a pipe, and an empty file.
  const Outcome full =
      WithGate("gate '(trap \"\" XFSZ; ulimit -f 0; ./tenant exit) 2>&1 | cat >/dev/null'");
  EXPECT_EQ(full.status, 2);
  EXPECT_THAT(full.err, AllOf(HasSubstr("could not write its capture"), HasSubstr("File too large"),
                              Not(HasSubstr("no JVM"))));
  // Here not even a pending file can be made.
  const Outcome beside = WithGate(
      "gate './tenant exit; mv weft-out kept; touch weft-out; ./tenant exit; rm weft-out; mv kept "
      "weft-out'");
  EXPECT_EQ(beside.status, 2);
  EXPECT_THAT(beside.err, AllOf(HasSubstr("captured 1 JVM"), HasSubstr("could not write its")));
}

}  // namespace
}  // namespace weft
