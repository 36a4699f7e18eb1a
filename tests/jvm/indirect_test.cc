// What code outside the scope allocates.

#include <cmath>
#include <iostream>

#include "tests/jvm/harness/expectations.h"

namespace weft::jvm {
namespace {

using testing::_;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr char kWrapPool[] = "[[wrap]]\nclass = 'lib.Pool'\nmethods = ['take']\n";
constexpr char kWithPool[] = "indirect=exact,exclude=lib.**,spec=pool.toml,track=";

TEST(Indirect, ExactChargesEachObjectOnceToTheNearestLine) {
  for (const char* track : {"exact", "adaptive", "count"}) {
    const Launch launch = {.main = "Indirect",
                           .options = std::string(kWithPool) + track,
                           .files = {{"pool.toml", kWrapPool}}};
    RunOnEach(launch, [&](const Outcome& outcome) {
      ExpectComments(outcome, SourceOf(launch));
      EXPECT_THAT(Select(outcome.report.at("sites"), {.in = "lib.Pool"}), IsEmpty());
      EXPECT_THAT(outcome.report.at("sites").dump(), testing::Not(HasSubstr("Weft")));
    });
  }
}

TEST(Indirect, ExactMissesNothingAfterALargeArray) {
  RunOnEach({.main = "Indirect$AfterLargeArrays", .options = "track=exact,indirect=exact"},
            [](const Outcome& outcome) {
              EXPECT_EQ(Sum(outcome, {.type = "LinkedList$Node"}, "allocated"), 1000);
            });
}

TEST(Indirect, AFactoryInScopeCountsItsOwnObjects) {
  const Outcome outcome = RunOn(HostJdk(), {.main = "Indirect",
                                            .options = "track=exact,indirect=exact,spec=pool.toml",
                                            .files = {{"pool.toml", kWrapPool}}});
  EXPECT_EQ(Sum(outcome, {.type = "Pool$Buffer"}, "allocated"), 3001);
  EXPECT_EQ(Sum(outcome, {.in = "lib.Pool", .kind = "new", .type = "Buffer"}, "allocated"), 3000);
}

TEST(Indirect, ObjectsOfAnExcludedLibraryCanBeLeaked) {
  const std::string spec = std::string(kWrapPool) + "[[inject]]\ntypes = ['lib.Pool$Buffer']\n";
  RunOnEach({.main = "Indirect",
             .options = std::string(kWithPool) + "exact",
             .files = {{"pool.toml", spec}}},
            [](const Outcome& outcome) {
              for (const char* figure : {"injected", "live"}) {
                EXPECT_EQ(Sum(outcome, {.kind = "indirect", .type = "Buffer"}, figure), 2000);
                EXPECT_EQ(Sum(outcome, {.kind = "factory", .type = "Buffer"}, figure), 1000);
              }
              // The list that holds them has grown, and is not the program's.
              EXPECT_LT(Sum(outcome, {.type = "Object[]"}, "allocated"), 30);
            });
}

// Under the agent, the counter also has what Weft allocates to link its first `Foo::new`.
TEST(Indirect, ExactBytesAreWithinTwoPercentOfTheThreadsCounter) {
  Launch launch = {.main = "Accounted",
                   .options = "track=exact,indirect=exact,include=Accounted$Work",
                   .flags = {"-Xint"},
                   .out = _};
  Launch plain = launch;
  plain.agent = Agent::kNone;
  RunOnEach(launch, [&](const Outcome& outcome) {
    const auto reported = static_cast<double>(Sum(outcome, {}, "allocated_bytes"));
    const auto counted = static_cast<double>(Printed(outcome, "bytes"));
    const auto unwatched = static_cast<double>(Printed(RunOn(outcome.jdk, plain), "bytes"));
    std::cout << "JDK " << outcome.jdk << ": reported " << 100 * reported / counted
              << "% of the counter, and " << 100 * reported / unwatched
              << "% of the counter without the agent\n";
    EXPECT_NEAR(reported / unwatched, 1, 0.02);
  });
}

TEST(Indirect, SampledEstimatesAreUnbiasedAndWithinTheirBounds) {
  const Launch launch = {.main = "Sampled", .options = "", .oldest_jdk = 11};
  const Where nodes = {.method = "step", .kind = "indirect", .type = "LinkedList$Node"};
  constexpr int64_t kNodes = 4'500'000;
  // A bias would add up over the runs faster than their bounds do.
  double miss = 0;
  double bound = 0;
  RunOnEach(launch, [&](const Outcome& outcome) {
    ExpectComments(outcome, SourceOf(launch));
    const int64_t estimate = Sum(outcome, nodes, "allocated");
    miss += static_cast<double>(estimate - kNodes);
    bound = std::hypot(bound, Sum(outcome, nodes, "allocated_error"));
    std::cout << "JDK " << outcome.jdk << ": " << estimate << " for " << kNodes << " nodes\n";
  });
  EXPECT_LE(std::abs(miss), 2 * bound);
}

TEST(Indirect, WithoutASamplerTheReportSaysWhatIsMissing) {
  const auto expect_note = [](const char* note) {
    return [note](const Outcome& outcome) {
      EXPECT_EQ(outcome.report.at("jvms").at(0).at("indirect"), "off");
      EXPECT_THAT(outcome.report.at("notes").dump(), HasSubstr(note));
      ExpectComments(outcome, "tests/jvm/programs/Basics.java");
    };
  };
  RunOnEach({.main = "Basics", .options = "", .newest_jdk = 8}, expect_note("no heap sampler"));
  RunOnEach({.main = "Basics",
             .options = "",
             .flags = {"-agentpath:" + PathOf("tests/jvm/libprofiler.so")},
             .oldest_jdk = 11},
            expect_note("Another agent has the heap sampler"));
}

}  // namespace
}  // namespace weft::jvm
