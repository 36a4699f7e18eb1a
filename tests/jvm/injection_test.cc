// Injected leaks: the report's ground truth, and what the program itself can see of them.

#include <sys/resource.h>

#include <fstream>

#include "absl/strings/str_cat.h"
#include "tests/jvm/harness/expectations.h"

namespace weft::jvm {
namespace {

using testing::_;
using testing::HasSubstr;

constexpr int kOrders = 4000;

int OrderLine() { return LineOf("tests/jvm/programs/Shop.java", "The order."); }

std::string OrderSite() { return absl::StrCat("Shop:", OrderLine()); }

Launch Injecting(const std::string& keys, const std::string& track = "exact") {
  return {.main = "Shop",
          .options = "spec=leak.toml,track=" + track,
          .files = {{"leak.toml", "[[inject]]\n" + keys}},
          .out = _};
}

Outcome Inject(const std::string& keys) { return RunOn(HostJdk(), Injecting(keys)); }

int64_t Injected(const Outcome& outcome, const std::string& type = "*") {
  return Sum(outcome, {.type = type}, "injected");
}

TEST(Injection, ALineLeaksInEveryMode) {
  for (const char* track : {"count", "adaptive", "exact"}) {
    RunOnEach(Injecting("sites = ['" + OrderSite() + "']", track), [](const Outcome& outcome) {
      EXPECT_EQ(Printed(outcome, "held"), kOrders);
      EXPECT_EQ(Injected(outcome, "Order"), kOrders);
      EXPECT_EQ(Injected(outcome), kOrders);
    });
  }
}

TEST(Injection, MethodsGlobsAndTypesChooseSites) {
  const Outcome method = Inject("sites = ['Shop#pack']");
  EXPECT_EQ(Injected(method, "byte[]"), kOrders);
  EXPECT_EQ(Injected(method), 2 * kOrders);
  EXPECT_EQ(Printed(method, "held"), 0);

  const Outcome glob = Inject("sites = ['Sh*$Ord?r']");
  EXPECT_EQ(Injected(glob, "char[]"), kOrders);
  EXPECT_EQ(Injected(glob), kOrders);

  const Outcome type = Inject("types = ['byte[]']");
  EXPECT_EQ(Sum(type, {.method = "pack", .kind = "array"}, "live"), kOrders);
  EXPECT_EQ(Injected(type), kOrders);
}

TEST(Injection, ASeedRepeatsItsChoiceOnEveryJdk) {
  const std::string keys = "types = ['Shop$Order']\npercent = 25\nseed = ";
  const Outcome first = Inject(keys + "7");
  EXPECT_NEAR(Injected(first), kOrders / 4.0, 140);  // Five standard deviations.
  EXPECT_EQ(Sum(first, {.type = "Order"}, "live"), Injected(first));
  RunOnEach(Injecting(keys + "7", "adaptive"), [&](const Outcome& again) {
    EXPECT_EQ(again.out, first.out);
    EXPECT_EQ(Printed(again, "held"), Injected(again));
  });
  EXPECT_NE(Printed(Inject(keys + "8"), "which"), Printed(first, "which"));
  EXPECT_EQ(Injected(Inject("percent = 0")), 0);
}

TEST(Injection, WaitsForItsStart) {
  EXPECT_EQ(Injected(Inject("after = '1h'")), 0);
  EXPECT_GT(Injected(Inject("after = '1ms'")), 0);
}

TEST(Injection, StopsAtItsCap) {
  const Outcome outcome = Inject("types = ['byte[]']\nmax_bytes = '100KiB'");
  EXPECT_EQ(Injected(outcome), 100);
  EXPECT_EQ(Sum(outcome, {}, "injected_bytes"), 100 << 10);
  EXPECT_EQ(outcome.report.at("injections").at(0).at("capped"), true);
}

TEST(Injection, HoldsObjectsWhereTheJvmsHistogramFindsThem) {
  Launch launch = Injecting("types = ['Census$Large']");
  launch.main = "Census";
  const Outcome outcome = RunOn(HostJdk(), launch);
  EXPECT_EQ(Injected(outcome), Sum(outcome, {.type = "Large"}, "allocated"));
  EXPECT_EQ(Printed(outcome, "Census$Large.live"), Injected(outcome));
}

TEST(Injection, AnUnmatchedSiteIsReportedWithTheNearest) {
  const Outcome outcome =
      Inject(absl::StrCat("sites = ['Shop:", OrderLine() + 1, "', 'Shop#order']"));
  const Json& patterns = outcome.report.at("injections");
  EXPECT_EQ(patterns.at(0).at("matched"), false);
  EXPECT_EQ(patterns.at(0).at("nearest").at(0), OrderSite());
  EXPECT_EQ(patterns.at(1).at("matched"), true);
}

TEST(Injection, ASiteThatItsTypesRuleOutIsReportedWithItsOwnType) {
  const Outcome outcome = Inject(absl::StrCat("sites = ['", OrderSite(), "']\ntypes = ['Order']"));
  EXPECT_THAT(outcome.report.at("injections").at(0).at("nearest").get<Words>(),
              testing::Contains(OrderSite() + " of type Shop$Order"));
}

constexpr int kJudgedRuns = 400;

std::string JudgedSite() {
  return absl::StrCat("Judged:", LineOf("tests/jvm/programs/Judged.java", "The site."));
}

std::string Table(const std::string& resource, const std::string& keys = "") {
  return absl::StrCat("[[inject]]\nsites = '", JudgedSite(), "'\nresource = '", resource, "'\n",
                      keys, "\n");
}

// The heap is resident from the start, and nothing is compiled, so that neither adds to the memory.
Launch Judged(const std::string& spec, const std::string& mode = "plain") {
  return {.main = "Judged",
          .arguments = {mode},
          .options = "spec=leak.toml",
          .flags = {"-Xint", "-XX:+UseSerialGC", "-Xms64m", "-Xmx64m", "-XX:+AlwaysPreTouch"},
          .files = {{"leak.toml", spec}},
          .out = _};
}

void ExpectGroundTruth(const Outcome& outcome, const std::string& resource, int64_t count) {
  const Json site = Select(outcome.report.at("sites"), {.method = "work", .kind = "new"}).at(0);
  EXPECT_EQ(site.at("injected_as"), resource);
  EXPECT_EQ(site.at("injected"), count);
  EXPECT_EQ(Injected(outcome), count);
}

bool WasCapped(const Outcome& outcome) {
  return outcome.report.at("injections").at(0).at("capped");
}

TEST(InjectedResource, DirectBuffersAreInTheBufferPool) {
  RunOnEach(Judged(Table("direct", "each_bytes = 5000")), [](const Outcome& outcome) {
    ExpectGroundTruth(outcome, "direct", kJudgedRuns);
    EXPECT_EQ(Printed(outcome, "direct"), kJudgedRuns);
    EXPECT_EQ(Printed(outcome, "direct_bytes"), kJudgedRuns * 5000);
    EXPECT_EQ(Sum(outcome, {}, "injected_bytes"), kJudgedRuns * 5000);
  });
}

TEST(InjectedResource, ThreadsAndDescriptorsAreThereToCount) {
  for (const char* resource : {"threads", "descriptors"}) {
    RunOnEach(Judged(Table(resource, "max_count = 150")), [&](const Outcome& outcome) {
      ExpectGroundTruth(outcome, resource, 150);
      EXPECT_EQ(Printed(outcome, resource), 150);
      EXPECT_EQ(Sum(outcome, {}, "injected_bytes"), 0);
      EXPECT_TRUE(WasCapped(outcome));
    });
  }
}

TEST(InjectedResource, EachLoaderKeepsAClassLoaded) {
  RunOnEach(Judged(Table("class_loaders")), [](const Outcome& outcome) {
    ExpectGroundTruth(outcome, "class_loaders", kJudgedRuns);
    EXPECT_NEAR(Printed(outcome, "classes"), kJudgedRuns, 10);
  });
}

TEST(InjectedResource, NativeMemoryIsResident) {
  RunOnEach(Judged(Table("native", "max_bytes = '1GiB'")), [](const Outcome& outcome) {
    ExpectGroundTruth(outcome, "native", kJudgedRuns);
    const int64_t bytes = Sum(outcome, {}, "injected_bytes");
    EXPECT_NEAR(Printed(outcome, "resident"), bytes, bytes / 10.0);
  });
}

TEST(InjectedResource, LeavesTheProgramRoomByDefault) {
  Launch launch = Judged(Table("direct"), "needy");
  launch.flags.emplace_back("-XX:MaxDirectMemorySize=8m");
  RunOnEach(launch, [](const Outcome& outcome) { ExpectGroundTruth(outcome, "direct", 32); });

  // A JVM would raise its soft limit to the hard one.
  launch = Judged(Table("descriptors"), "needy");
  launch.flags.emplace_back("-XX:-MaxFDLimit");
  rlimit usual{};
  getrlimit(RLIMIT_NOFILE, &usual);
  const rlimit low = {256, usual.rlim_max};
  ASSERT_EQ(setrlimit(RLIMIT_NOFILE, &low), 0);
  ExpectGroundTruth(RunOn(HostJdk(), launch), "descriptors", 64);
  setrlimit(RLIMIT_NOFILE, &usual);
}

TEST(InjectedResource, StopsQuietlyAtAFailure) {
  Launch launch = Judged(Table("direct", "each_bytes = '3MiB'\nmax_count = 400"));
  launch.flags.emplace_back("-XX:MaxDirectMemorySize=8m");
  RunOnEach(launch, [](const Outcome& outcome) {
    ExpectGroundTruth(outcome, "direct", 2);
    EXPECT_TRUE(WasCapped(outcome));
  });
}

TEST(InjectedResource, AcquiringMayRunTheSiteAndTakeTheProgramsLocks) {
  RunOnEach(Judged(Table("threads", "max_count = 1000"), "entangled"), [](const Outcome& outcome) {
    ExpectGroundTruth(outcome, "threads", kJudgedRuns);
    EXPECT_EQ(Printed(outcome, "threads"), kJudgedRuns);
  });
}

TEST(InjectedResource, ASiteServesTheFirstResourceAndSaysSo) {
  const Outcome outcome = RunOn(HostJdk(), Judged(Table("class_loaders") + Table("threads")));
  ExpectGroundTruth(outcome, "class_loaders", kJudgedRuns);
  EXPECT_EQ(Printed(outcome, "threads"), 0);
  const Json& second = outcome.report.at("injections").at(1);
  EXPECT_EQ(second.at("matched"), false);
  EXPECT_THAT(second.at("nearest").get<Words>(),
              testing::Contains(JudgedSite() + " (already taken for class_loaders)"));
}

TEST(InjectedResource, DetachReleasesEach) {
  struct Case {
    std::string resource, keys, figure;
    int slack = 0;
  };
  for (const Case& each : {Case{"direct", "holder = 'map'", "direct"},
                           {"threads", "", "threads"},
                           {"descriptors", "holder = 'thread-local'", "descriptors"},
                           {"class_loaders", "", "classes", kJudgedRuns / 4},
                           {"native", "", "resident", 25 << 20}}) {
    SCOPED_TRACE(each.resource);
    Launch launch = Judged(Table(each.resource, "max_count = 400\n" + each.keys), "wait");
    launch.flags.emplace_back("-XX:+StartAttachListener");  // It is a daemon thread too.
    launch.while_running = [](Child& child) {
      child.AwaitOutput("ready");
      Weft({"detach", absl::StrCat(child.pid())});
      std::ofstream(child.folder() + "/go").flush();
    };
    RunOnEach(launch, [&](const Outcome& outcome) {
      ExpectGroundTruth(outcome, each.resource, kJudgedRuns);
      EXPECT_LE(Printed(outcome, each.figure), each.slack);
    });
  }
}

TEST(Injection, StopsAtItsCount) { EXPECT_EQ(Injected(Inject("max_count = 7")), 7); }

TEST(Injection, ABadSpecStopsTheJvmBeforeMain) {
  Launch launch = Injecting("percnt = 5");
  launch.status = 2;
  launch.out = "";
  launch.err = testing::AllOf(HasSubstr("leak.toml:2"), HasSubstr("percnt"));
  launch.captures = false;
  for (const Agent agent : {Agent::kLibrary, Agent::kJar}) {
    launch.agent = agent;
    for (const int jdk : Jdks()) RunOn(jdk, launch);
  }
}

}  // namespace
}  // namespace weft::jvm
