// The figures of sites, in every mode, against what the programs are known to do.

#include "tests/jvm/harness/expectations.h"

namespace weft::jvm {
namespace {

using testing::_;

constexpr const char* kModes[] = {"track=count", "track=adaptive", "track=exact,indirect=off"};

TEST(Counting, ExplicitSitesAreExact) {
  for (const char* mode : kModes) ExpectCommentsOnEach({.main = "Basics", .options = mode});
}

TEST(Counting, ThreadsLoseNothing) {
  for (const char* mode : kModes) {
    const Launch launch = {.main = "Crowd", .options = mode};
    for (const int jdk : {Jdks().front(), Jdks().back()}) {
      ExpectComments(RunOn(jdk, launch), SourceOf(launch));
    }
  }
}

TEST(Counting, VirtualThreadsLoseNothing) {
  for (const char* mode : kModes) {
    ExpectCommentsOnEach({.main = "Virtual",
                          .options = mode,
                          .flags = {"-Djdk.virtualThreadScheduler.parallelism=4"},
                          .oldest_jdk = 21});
  }
}

void ExpectImplicitSites(Launch launch) {
  launch.main = "Implicit";
  launch.out = _;
  RunOnEach(launch, [&](const Outcome& outcome) {
    ExpectComments(outcome, SourceOf(launch));
    EXPECT_EQ(Sum(outcome, {.method = "distinctNumerals", .kind = "concat"}, "allocated"),
              Printed(outcome, "numerals"));
  });
}

TEST(Counting, ImplicitSitesCountOnlyNewObjects) {
  for (const char* mode : {"track=count", "track=adaptive"}) {
    ExpectImplicitSites({.options = mode});
    ExpectImplicitSites(
        {.options = mode, .oldest_jdk = 11, .classpath = {"tests/jvm/programs/programs11.jar"}});
  }
}

TEST(Counting, ImplicitSitesAreNotIndirectToo) {
  for (const char* mode : {"track=exact,indirect=exact", "track=count,indirect=exact"}) {
    ExpectImplicitSites({.options = mode});
  }
}

TEST(Counting, AWiderCacheOfBoxesIsRespected) {
  const Outcome outcome =
      RunOn(HostJdk(), {.main = "Implicit", .flags = {"-XX:AutoBoxCacheMax=999"}, .out = _});
  EXPECT_EQ(Sum(outcome, {.method = "boxes", .type = "Integer"}, "allocated"), 2000);
}

}  // namespace
}  // namespace weft::jvm
