// Each signal reaches the program under `weft run` once. Real-time signals queue, so none that
// comes twice can hide behind the first.

#include <gmock/gmock.h>

#include "absl/strings/str_cat.h"
#include "tests/cli/test_shell.h"

namespace weft {
namespace {

// Runs `script` beside a `weft run` that leads its own group, with the id $WEFT. `await N` returns
// once the program has got N signals. The output has their numbers, in order, and then weft's
// status.
std::string SignalsAfter(std::string_view script, std::string_view wrapper = "") {
  return Shell(absl::StrCat(": >got; setsid weft run -- ", wrapper, " ",
                            Absolute("tests/cli/programs/signal_log"),
                            R"sh( >got & WEFT=$!
      await() { until [ $(wc -l <got) -gt $1 ]; do kill -0 $WEFT || exit; sleep 0.05; done; }
      await 0
      for i in $(seq 200); do  # The witness starts after the program.
        [ $(wc -w </proc/$WEFT/task/$WEFT/children) = 2 ] && break; sleep 0.05
      done
      )sh",
                            script, R"(
      kill -64 $WEFT; wait $WEFT; status=$?; tail -n +2 got; echo "status $status")"))
      .out;
}

TEST(Signals, ToTheGroupComeOnce) {
  EXPECT_EQ(SignalsAfter("kill -40 -$WEFT; await 1; kill -41 -$WEFT"), "40\n41\nstatus 0\n");
  EXPECT_EQ(SignalsAfter("kill -HUP -$WEFT; await 1; kill -TERM -$WEFT"), "1\n15\nstatus 0\n");
}

TEST(Signals, ToEachProcessInTurnComeOnce) {
  // Stopping weft keeps the pace of this script out of it.
  EXPECT_EQ(SignalsAfter("kill -STOP $WEFT; kill -40 $WEFT $(cat /proc/$WEFT/task/$WEFT/children); "
                         "kill -CONT $WEFT"),
            "40\nstatus 0\n");
}

TEST(Signals, ToWeftAloneComeOnceEvenAfterOneToTheGroup) {
  EXPECT_EQ(SignalsAfter("kill -40 -$WEFT; kill -41 $WEFT; await 2; kill -40 $WEFT; await 3; "
                         "kill -ALRM $WEFT; await 4; kill -ABRT $WEFT"),
            "40\n41\n40\n14\n6\nstatus 0\n");
}

TEST(Signals, ReachAProgramThatLeftTheGroup) {
  EXPECT_EQ(SignalsAfter("kill -40 -$WEFT", "setsid"), "40\nstatus 0\n");
}

TEST(Signals, StopAndKillTheWholeGroup) {
  EXPECT_EQ(SignalsAfter(R"(
      children=$(cat /proc/$WEFT/task/$WEFT/children)
      kill -STOP -$WEFT; kill -CONT -$WEFT; kill -40 -$WEFT; await 1; kill -KILL -$WEFT
      for pid in $children; do while grep -qs VmSize /proc/$pid/status; do sleep 0.05; done; done)"),
            "40\nstatus 137\n");
}

}  // namespace
}  // namespace weft
