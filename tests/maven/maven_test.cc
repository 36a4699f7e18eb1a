// Weft in builds by Debian's Maven: around them, and as their one dependency.

#include <gmock/gmock.h>

#include "absl/strings/str_cat.h"
#include "tests/cli/test_shell.h"

namespace weft {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

// Runs `script`, in which $MVN is the command that runs the tests.
Outcome InProject(std::string_view script, const char* project = "tests/maven/project") {
  // Maven writes to its repository even offline, so it gets a tree of links.
  return Shell(absl::StrCat("cp -rL ", Absolute(project), R"(/. .
      cp -rs /usr/share/maven-repo repository
      export MAVEN_OPTS=-XX:TieredStopAtLevel=1
      MVN='mvn --batch-mode --offline -Dmaven.repo.local=repository
           compiler:testCompile surefire:test'
      )",
                            script));
}

Outcome RunTests(std::string_view classes, std::string_view options = "") {
  return InProject(absl::StrCat("weft run --fail-on leak ", options, " -- $MVN -Dtest=", classes));
}

TEST(Maven, ALeakInOneForkFailsABuildThatPassed) {
  const Outcome outcome = RunTests("LeakingTest,FixedTest");
  ASSERT_THAT(outcome.out,
              AllOf(HasSubstr("Tests run: 2, Failures: 0"), HasSubstr("BUILD SUCCESS")));
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err,
              AllOf(HasSubstr("it is Maven itself"), HasSubstr("shop.Sessions:16"),
                    HasSubstr("shop.Sessions.OPEN"), HasSubstr("--fail-on leak: 1 leak found")));
}

TEST(Maven, TheFixedTwinIsJudgedAndPasses) {
  const Outcome outcome =
      RunTests("FixedTest", "--include 'shop.**' --spec jdk --fail-on violation");
  ASSERT_THAT(outcome.out, HasSubstr("Tests run: 1, Failures: 0"));
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("captured 2 JVMs"), Not(HasSubstr("--fail-on leak"))));
}

TEST(Maven, AJudgedForkDoesNotCoverForOneThatWasNot) {
  const Outcome outcome = RunTests("FixedTest,BriefTest", "--include 'shop.**'");
  ASSERT_THAT(outcome.out, HasSubstr("BUILD SUCCESS"));
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("was not judged: the run was too short"));
}

TEST(Maven, WithTheAgentInArgLineEachBuildIsOneRun) {
  const Outcome outcome = InProject(absl::StrCat("JAR=", Absolute("agent/weft-agent.jar"), R"(
      sed -i "s|</reuseForks>|&<argLine>-javaagent:$JAR</argLine>|" pom.xml
      for tests in LeakingTest,BriefTest FixedTest; do
        $MVN -Dtest=$tests >&2; weft report weft-out --fail-on leak >&2; echo $?
        ls weft-out/*.json | wc -l
      done)"));
  EXPECT_EQ(outcome.out, "1\n2\n0\n1\n") << outcome.err;
}

Outcome WithApiJar(std::string_view script) {
  return InProject(
      absl::StrCat("tar -xf ", Absolute("tools/package/weft.tar.gz"),
                   " -C repository --strip-components=4 --wildcards '*/share/weft/maven/weft'\n",
                   script),
      "tests/maven/junit5");
}

constexpr char kWithExtension[] = " -Djunit.jupiter.extensions.autodetection.enabled=true";

TEST(Maven, OneDependencyIsEnoughForAssertions) {
  const Outcome outcome = WithApiJar("$MVN; ls");
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("Tests run: 20, Failures: 2, Errors: 0"),
                                 HasSubstr("AssertingTest.abandoned"),
                                 HasSubstr("shop.Uploads:14 leaks byte[] objects"),
                                 HasSubstr("held by shop.Uploads.OPEN"),
                                 HasSubstr("shop.AssertingTest:23 leaks native memory"),
                                 Not(HasSubstr("left behind")), Not(HasSubstr("weft-out"))));
}

TEST(Maven, TheExtensionFailsTheClassWithWhichTooMuchIsLeft) {
  const Outcome outcome = WithApiJar(
      absl::StrCat("$MVN '-Dtest=Clean*,*Keeping*'", kWithExtension, " | tr -s ' \\n' ' '"));
  EXPECT_THAT(
      outcome.out,
      AllOf(HasSubstr("weft: shop.KeepingTest left behind: 8.0 MiB in 4 entries, held by "
                      "shop.Uploads.OPEN, from shop.Uploads:14."),
            HasSubstr("1 timer thread, held by shop.KeepingTest.timer, from shop.KeepingTest:18."),
            HasSubstr("The tests have left 20.0 MiB behind, and the limit is 10.0 MiB. 1. 20.0 MiB "
                      "in 10 entries, held by shop.Uploads.OPEN"),
            HasSubstr("It was left by shop.KeepingTest, shop.MoreKeepingTest."),
            HasSubstr("Failures: 1, Errors: 0, Skipped: 0 [INFO] [INFO] ---"),
            HasSubstr("BUILD FAILURE")));
}

TEST(Maven, TheExtensionPassesFixturesAndWhatIsAccepted) {
  const Outcome outcome = WithApiJar(absl::StrCat(
      "$MVN '-Dtest=Clean*,*Keeping*' '-Dweft.accept=a.B.c, shop.Uploads.*'", kWithExtension));
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("BUILD SUCCESS"), HasSubstr("1 timer thread"),
                                 Not(HasSubstr("ownedByJunit")), Not(HasSubstr("executor thread")),
                                 Not(HasSubstr("Uploads.OPEN"))));
}

}  // namespace
}  // namespace weft
