// Which line a verdict names.

#include <gmock/gmock.h>

#include <map>

#include "verdict/judge.h"
#include "verdict/series/ownership.h"
#include "verdict/testing/test_runs.h"

namespace weft::verdict {
namespace {

using Frames = std::vector<SitePlace>;

const SitePlace kServe = {"a.Main", "serve", 10};
const SitePlace kKeep = {"a.Store", "keep", 20};
const SitePlace kLoop = {"a.Main", "loop", 30};
const SitePlace kFactory = {"lib.Factory", "make", 40};

// The stacks that make the entries, and the list's array. Either may be empty.
Capture Fed(const Frames& entries, const Frames& array) {
  return Generate([&](Scene& scene, double t) {
    const int64_t list = scene.List(0, "a.Store.ALL", 10'000 * t);
    if (!entries.empty()) scene.Feed(list + 1, entries);
    if (!array.empty()) scene.Feed(list, array);
  });
}

Leak LeakOf(const Capture& capture) { return Judge(capture).leaks.at(0); }

TEST(Feeders, PutTheApplicationsLineBeforeTheLibrarys) {
  const Leak leak = LeakOf(Fed({kFactory, kFactory, kServe, kLoop}, {}));
  EXPECT_EQ(leak.place, kServe);
  EXPECT_EQ(leak.sites.at(0).place, kFactory);
}

TEST(Feeders, NameWhereAnEntryIsMadeIfThatMethodHasItPutIn) {
  const Leak leak = LeakOf(Fed({kServe, kLoop}, {kKeep, {"a.Main", "serve", 11}, kLoop}));
  EXPECT_EQ(leak.place, kServe);
  EXPECT_EQ(leak.put_at, kKeep);
}

TEST(Feeders, NameWhereItIsPutInIfItIsMadeElsewhere) {
  EXPECT_EQ(LeakOf(Fed({kServe, kLoop}, {kKeep, kLoop})).place, kKeep);
  EXPECT_EQ(LeakOf(Fed({kFactory}, {kKeep, kLoop})).place, kKeep);
}

TEST(Feeders, AreNotMisledByOneSampleFromAnotherStructureOnThePath) {
  for (const char* type : {"java.lang.Object[]", "java.util.ArrayList"}) {
    Capture capture = Generate([](Scene& scene, double t) {
      const int64_t list = scene.List(0, "a.Store.ALL", 10'000 * t);
      for (const SitePlace& line : {kServe, kKeep, kKeep}) scene.Feed(list, {kFactory, line});
    });
    capture.heap.snapshots.back().sites.front().type = type;
    EXPECT_EQ(LeakOf(capture).place, kKeep) << type;
  }
}

TEST(Feeders, FallBackOnTheOnlyLineThatCouldBeIt) {
  Capture capture = Fed({}, {});
  capture.heap.adds = {{"a.Store.ALL", FieldUseKind::kAdd, "a.Store", 20, "keep"}};
  EXPECT_EQ(LeakOf(capture).place, kKeep);
  const Row row = {.class_name = "a.Main",
                   .method = "serve",
                   .line = 10,
                   .type = "a.Item",
                   .allocated = 1'000'000};
  capture.rows = {row, row};
  EXPECT_EQ(LeakOf(capture).place, kServe);
  capture.rows[1].line = 12;
  capture.heap.adds.push_back({"a.Store.ALL", FieldUseKind::kAdd, "a.Store", 21, "keep"});
  EXPECT_EQ(LeakOf(capture).place, std::nullopt);
}

TEST(Feeders, GiveASiteNoMoreThanItsRowInTheTable) {
  Capture capture = Fed({kServe}, {});
  capture.rows = {{.class_name = "a.Main",
                   .method = "serve",
                   .line = 10,
                   .type = "a.Item",
                   .live_bytes = 9'000'000}};
  const LeakSite site = LeakOf(capture).sites.at(0);
  EXPECT_EQ(std::pair(site.live, site.live_bytes), std::pair(int64_t{9000}, int64_t{9'000'000}));
}

// Of classes of these packages, the one that is most surely the application's.
std::string Own(const std::string& main, const std::vector<CodeOrigin>& origins,
                const std::vector<std::string>& include = {}) {
  const Capture capture = {.main = main, .include = include, .heap = {.origins = origins}};
  const Ownership ownership(capture);
  std::map<Rank, std::string> by_rank;
  for (const CodeOrigin& origin : origins) {
    for (const std::string& package : origin.packages)
      by_rank[ownership.OfClass(package.empty() ? "C" : package + ".C")] += "<" + package + ">";
  }
  return by_rank.rbegin()->second;
}

TEST(Ownership, FindsTheApplicationHoweverItIsLaunched) {
  EXPECT_EQ(Own("target/shop.jar",
                {{"/w/target/shop.jar", {"com.shop.web", "com.google.gson", "com.shop.db"}}}),
            "<com.shop.web><com.shop.db>");
  EXPECT_EQ(Own("app.jar", {{"/w/app.jar", {"org.springframework.boot.loader"}},
                            {"/w/app.jar/!BOOT-INF/lib/web.jar!/", {"org.springframework.web"}},
                            {"/w/app.jar/!BOOT-INF/lib/core.jar!/", {"com.shop.core"}},
                            {"/w/app.jar/!BOOT-INF/classes/!/", {"com.shop"}}}),
            "<com.shop.core><com.shop>");
  EXPECT_EQ(Own("org.apache.catalina.startup.Bootstrap",
                {{"/usr/share/tomcat/lib/catalina.jar", {"org.apache.catalina.startup"}},
                 {"/srv/shop/WEB-INF/lib/shop.jar", {"shop"}}}),
            "<shop>");
  EXPECT_EQ(Own("clojure.main",
                {{"/w/lib/clojure.jar", {"clojure", "clojure.lang"}}, {"", {"", "clojure.core"}}}),
            "<>");
  EXPECT_EQ(
      Own("org.h2.tools.Server", {{"/usr/share/java/h2.jar", {"org.h2.tools", "org.h2.mvstore"}},
                                  {"/usr/share/java/slf4j.jar", {"org.slf4j"}}}),
      "<org.h2.tools><org.h2.mvstore>");
  EXPECT_EQ(Own("a.Main", {{"/w/classes/", {"a"}}, {"/w/b.jar", {"b"}}}, {"b.**"}), "<b>");
}

}  // namespace
}  // namespace weft::verdict
