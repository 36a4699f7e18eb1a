// JVMs that do not work as the usual ones do.

#include "classfile/testing/jdks.h"
#include "tests/jvm/harness/expectations.h"

namespace weft::jvm {
namespace {

using testing::HasSubstr;

TEST(Graal, CountsNoObjectTwiceAndMissesNoLeak) {
  const Launch launch = {.main = "Moved", .options = ""};
  const Outcome outcome = RunOn(classfile::kGraalJdk, launch);
  ExpectComments(outcome, SourceOf(launch));
  EXPECT_LT(Sum(outcome, {.kind = "indirect", .type = "Item"}, "allocated"), 10);
  ASSERT_EQ(outcome.report.at("leaks").size(), 1) << outcome.report.at("leaks");
  EXPECT_EQ(outcome.report.at("leaks").at(0).at("holder"), "Moved.KEPT");
  EXPECT_THAT(outcome.report.at("notes").dump(), HasSubstr("Graal"));
}

TEST(Graal, LosesNoObjectFromTheTotals) {
  const Json total =
      RunOn(classfile::kGraalJdk, {.main = "Strings", .options = ""}).report.at("total");
  EXPECT_NEAR(total.at("live"), 2'000'000, 2 * total.at("live_error").get<double>());
}

TEST(ANewerJdk, IsWatchedThroughSupportedInterfacesAlone) {
  const std::string pretence = "-agentpath:" + PathOf("tests/jvm/libfuture_jdk.so");
  for (const char* collector : {"-XX:+UseG1GC", "-XX:+UseZGC"}) {
    SCOPED_TRACE(collector);
    const Launch launch = {.main = "Basics", .flags = {pretence, collector}};
    const Outcome outcome = RunOn(25, launch);
    ExpectComments(outcome, SourceOf(launch));
    EXPECT_EQ(outcome.report.at("jvms").at(0).at("collected"), true);
    EXPECT_EQ(outcome.report.at("jvms").at(0).at("collector"), "unknown");
  }
}

// JDK 11 lacks what the hooks of the newest JDK call.
TEST(ANewerJdk, ThatLacksWhatProbesCallRunsUnwatched) {
  RunOn(11,
        {.main = "Basics",
         .flags = {"-agentpath:" + PathOf("tests/jvm/libfuture_jdk.so")},
         .err = HasSubstr("runs unwatched: this JDK lacks java/lang/Thread.currentCarrierThread"),
         .captures = false});
}

TEST(DisableExplicitGc, DoesNotKeepWeftFromCollecting) {
  for (const char* collector : {"-XX:+UseShenandoahGC", "-XX:+UseZGC", "-XX:+UseG1GC"}) {
    ExpectCommentsOnEach(
        {.main = "Basics", .flags = {collector, "-XX:+DisableExplicitGC"}, .oldest_jdk = 17});
  }
}

TEST(WithoutAllocationBuffers, ASamplerThatCannotSeeGivesNoFigures) {
  const Outcome outcome =
      RunOn(17, {.main = "Sampled", .options = "", .flags = {"-XX:+UseSerialGC", "-XX:-UseTLAB"}});
  EXPECT_EQ(Sum(outcome, {.kind = "indirect"}, "allocated"), 0);
  EXPECT_THAT(outcome.report.at("notes").dump(), HasSubstr("cannot take a fair sample"));
}

}  // namespace
}  // namespace weft::jvm
