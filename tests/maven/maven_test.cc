// `weft run --fail-on leak` around Debian's Maven, whose Surefire forks a JVM for each test class.

#include <gmock/gmock.h>

#include "absl/strings/str_cat.h"
#include "cli/test_shell.h"

namespace weft {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

Outcome RunTests(std::string_view classes) {
  // Maven writes to its repository even offline, so it gets a tree of links.
  return Shell(absl::StrCat("cp -rL ", Absolute("tests/maven/project"), R"(/. .
      cp -rs /usr/share/maven-repo repository
      MAVEN_OPTS=-XX:TieredStopAtLevel=1 weft run --fail-on leak --include 'shop.**' -- \
        mvn --batch-mode --offline -Dmaven.repo.local=repository \
        compiler:testCompile surefire:test -Dtest=)",
                            classes));
}

TEST(Maven, ALeakInOneForkFailsABuildThatPassed) {
  const Outcome outcome = RunTests("LeakingTest,FixedTest");
  ASSERT_THAT(outcome.out,
              AllOf(HasSubstr("Tests run: 2, Failures: 0"), HasSubstr("BUILD SUCCESS")));
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err,
              AllOf(HasSubstr("captured 3 JVMs"), HasSubstr("shop.Sessions:16"),
                    HasSubstr("shop.Sessions.OPEN"), HasSubstr("--fail-on leak: 1 leak found")));
}

TEST(Maven, TheFixedTwinIsJudgedAndPasses) {
  const Outcome outcome = RunTests("FixedTest");
  ASSERT_THAT(outcome.out, HasSubstr("Tests run: 1, Failures: 0"));
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("captured 2 JVMs"), Not(HasSubstr("--fail-on leak"))));
}

}  // namespace
}  // namespace weft
