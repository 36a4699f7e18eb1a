// Attaches to JVMs that each test starts.

#include <gmock/gmock.h>

#include "absl/strings/str_cat.h"
#include "classfile/testing/jdks.h"
#include "tests/cli/test_shell.h"

namespace weft {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

// Runs `script` beside a Service, whose id is in $PID and which does a round for each `round`.
// Then prints what else the JVM wrote on stdout, and how it ended.
Outcome WithService(int release, std::string_view flags, std::string_view script) {
  return Shell(absl::StrCat(
      "mkfifo to from; ", QuoteWord(classfile::JdkHome(release) + "/bin/java"), " ", flags, " -cp ",
      Absolute("tests/cli/programs/programs.jar"), R"( Service <to >from & PID=$!
      exec 3>to 4<from; read -r line <&4
      round() { echo >&3; read -r line <&4; echo "round: $line"; }
      )",
      script, R"(
      exec 3>&-; cat <&4; wait $PID; echo "ended: $?")"));
}

class Attach : public testing::TestWithParam<int> {
 protected:
  void SetUp() override {
    if (classfile::JdkHome(GetParam()).empty()) GTEST_SKIP() << "this JDK is not installed";
  }
};

TEST_P(Attach, CountsFromAttachToDetach) {
  const Outcome outcome = WithService(GetParam(), "", R"(
      round; weft attach $PID --track exact --out 'a, b'
      round; weft dump $PID; weft report 'a, b' --format csv
      round; weft detach $PID
      round; weft report 'a, b' --format csv; weft dump $PID; echo "again: $?")");
  EXPECT_THAT(outcome.out,
              AllOf(HasSubstr("Attached to process"), HasSubstr("Next: weft report '/"),
                    HasSubstr(",9,array,long[],2000,"), HasSubstr("Detached from process"),
                    HasSubstr(",9,array,long[],4000,"), Not(HasSubstr("thread dump")),
                    EndsWith("again: 2\nended: 0\n")))
      << outcome.err;
}

TEST_P(Attach, DumpsAndDetachesAnAgentFromTheCommandLine) {
  for (const std::string& flag : {"-agentpath:" + Absolute("agent/libweft.so"),
                                  "-javaagent:" + Absolute("agent/weft-agent.jar")}) {
    const Outcome outcome = WithService(GetParam(), flag, R"(
        round; weft dump $PID; weft detach $PID
        round; weft report weft-out --format csv; rm -r to from weft-out)");
    EXPECT_THAT(outcome.out,
                AllOf(HasSubstr("Captured process"), HasSubstr("Detached from process"),
                      HasSubstr(",9,array,long[],2000,"), EndsWith("ended: 0\n")))
        << flag << outcome.err;
  }
}

// Linux closes most of /proc/PID to a process that lacks one of the JVM's capabilities.
TEST_P(Attach, ReachesAJvmThatHasCapabilities) {
  const std::string drop = "setpriv --bounding-set=-all --inh-caps=-all ";
  if (Shell(drop + "cat /proc/$$/maps").err.find("/maps") == std::string::npos) {
    GTEST_SKIP() << "this needs capabilities to give up";
  }
  const Outcome outcome = WithService(GetParam(), "", absl::StrCat("weft='", drop, R"(weft'
      $weft dump $PID; $weft attach $PID --track exact; round; $weft dump $PID; $weft detach $PID
      weft report weft-out --format csv
      $weft attach $PID; round; round; $weft detach $PID; weft report weft-out --format csv
      $weft attach $$)"));
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("Captured process"), HasSubstr(",9,array,long[],2000,"),
                                 HasSubstr(",9,array,long[],4000,"), EndsWith("ended: 0\n")))
      << outcome.err;
  EXPECT_THAT(outcome.err,
              AllOf(HasSubstr("Weft is not in this JVM"), HasSubstr("not a HotSpot JVM")));
}

INSTANTIATE_TEST_SUITE_P(Jdks, Attach, testing::Values(8, 11, classfile::kHostJdk, 21, 25));

TEST(AttachRefuses, AProcessThatIsNoJvm) {
  const Outcome outcome = Shell("trap 'echo signalled' QUIT; weft attach $$; echo $?");
  EXPECT_EQ(outcome.out, "2\n");
  EXPECT_THAT(outcome.err, HasSubstr("it is not a HotSpot JVM"));
}

TEST(AttachRefuses, AJvmThatForbidsIt) {
  const Outcome outcome = WithService(classfile::kHostJdk, "-XX:+DisableAttachMechanism",
                                      "weft attach $PID; weft dump $PID; round");
  EXPECT_EQ(outcome.out, "round: done\nended: 0\n");
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("started with -XX:+DisableAttachMechanism"),
                                 HasSubstr("Weft is not in this JVM")));
}

TEST(AttachRefuses, AJvmThatSigquitWouldEnd) {
  const Outcome outcome = WithService(classfile::kHostJdk, "-Xrs", R"(
      until rm /tmp/.java_pid$PID 2>/dev/null; do sleep 0.1; done; weft attach $PID; round)");
  EXPECT_EQ(outcome.out, "round: done\nended: 0\n");
  EXPECT_THAT(outcome.err, HasSubstr("does not handle SIGQUIT"));
}

}  // namespace
}  // namespace weft
