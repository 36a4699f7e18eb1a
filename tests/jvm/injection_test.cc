// Injected leaks: the report's ground truth, and what the program itself can see of them.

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
