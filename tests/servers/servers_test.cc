// Real servers from Debian's jars, with default settings.

#include "tests/jvm/harness/expectations.h"
#include "tests/jvm/harness/launch.h"

namespace weft::jvm {
namespace {

Json Shop(const std::string& mode) {
  return RunOn(HostJdk(), {.main = "shop.Shop",
                           .arguments = {mode, "30"},
                           .options = "",
                           .classpath = WithSystemJars(
                               "tests/servers/programs/shop_app.jar",
                               {"caffeine", "h2", "metrics-core", "tomcat10-embed-core",
                                "tomcat10-annotations-api", "slf4j-api", "slf4j-nop"}),
                           .out = testing::_,
                           .err = testing::_})
      .report;
}

constexpr char kScript[] = "tests/servers/programs/service.clj";

Json Service(const std::string& mode) {
  return RunOn(HostJdk(), {.main = "clojure.main",
                           .arguments = {PathOf(kScript), mode, "10"},
                           .options = "",
                           .classpath = {"/usr/share/java/clojure.jar"},
                           .out = testing::_})
      .report;
}

void ExpectSilence(const Json& report) {
  EXPECT_EQ(report.at("judged"), true) << report.at("jvms");
  EXPECT_EQ(report.at("leaks"), Json::array());
}

TEST(Tomcat, IsSilentWhenHealthy) { ExpectSilence(Shop("healthy")); }

TEST(Tomcat, GetsOneVerdictOnTheLineThatLeaksListeners) {
  const Json leaks = Shop("leak").at("leaks");
  std::vector<Json> holders;
  for (const Json& leak : leaks) holders.push_back(leak.at("holder"));
  ASSERT_THAT(holders, testing::ElementsAre("shop.EventBus.listeners")) << leaks;
  EXPECT_EQ(leaks[0].at("class"), "shop.QuoteServlet");
  EXPECT_EQ(leaks[0].at("line"), LineOf("tests/servers/programs/shop/QuoteServlet.java", "@leak"));
}

TEST(Clojure, IsSilentWhenHealthy) { ExpectSilence(Service("healthy")); }

TEST(Clojure, GetsOneVerdictOnTheScriptsLine) {
  const Json leaks = Service("leak").at("leaks");
  ASSERT_EQ(leaks.size(), 1) << leaks;
  EXPECT_EQ(leaks[0].at("line"), LineOf(kScript, "; @leak"));
}

}  // namespace
}  // namespace weft::jvm
