// Every JDK with each of its collectors and object layouts, against the JVM's own figures.

#include <algorithm>
#include <cstdlib>
#include <regex>

#include "absl/strings/str_cat.h"
#include "classfile/testing/jdks.h"
#include "tests/jvm/beside_a_histogram.h"
#include "tests/jvm/harness/expectations.h"

namespace weft::jvm {
namespace {

using testing::_;

struct Collector {
  std::string name;
  Words flags;
  int oldest_jdk = 8;
  int newest_jdk = 25;
};

void PrintTo(const Collector& collector, std::ostream* out) { *out << collector.flags.back(); }

bool Starts(int jdk, Words flags) {
  flags.insert(flags.begin(), HomeOf(jdk) + "/bin/java");
  flags.emplace_back("-version");
  return Child(flags, ".").Wait() == 0;
}

class Collectors : public testing::TestWithParam<Collector> {
 protected:
  // A vendor may leave a collector out of a build.
  static void RunWherePresent(Launch launch, const std::function<void(const Outcome&)>& check) {
    const Collector& collector = GetParam();
    launch.flags.emplace_back("-XX:+UnlockExperimentalVMOptions");
    launch.flags.insert(launch.flags.end(), collector.flags.begin(), collector.flags.end());
    launch.out = _;
    int ran = 0;
    for (const int jdk : Jdks(collector.oldest_jdk, collector.newest_jdk)) {
      if (!Starts(jdk, launch.flags)) continue;
      launch.oldest_jdk = launch.newest_jdk = jdk;
      RunOnEach(launch, check);
      ++ran;
    }
    EXPECT_GT(ran, 0);
  }
};

void ExpectRoundsInTheirGenerations(const Outcome& outcome) {
  const Json generations =
      Select(outcome.report.at("sites"), {.method = "round"}).at(0).at("generations");
  int round = 0;
  for (const Json& generation : generations) {
    if (generation.at("allocated") == 0) continue;
    EXPECT_EQ(generation.at("generation"), Printed(outcome, absl::StrCat("round", round++)));
    EXPECT_EQ(generation.at("allocated"), 500);
    EXPECT_EQ(generation.at("survivors"), 100);
  }
  EXPECT_EQ(round, 4) << generations;
}

int64_t CyclesBegunIn(const std::string& gc_log) {
  const std::regex id(R"(GC\((\d+)\))");
  int64_t cycles = 0;
  for (std::sregex_iterator each(gc_log.begin(), gc_log.end(), id), end; each != end; ++each)
    cycles = std::max<int64_t>(cycles, std::stoll((*each)[1]) + 1);
  return cycles;
}

TEST_P(Collectors, GenerationsAreTheBeansCycles) {
  const bool concurrent = GetParam().name == "ZGC" || GetParam().name == "Shenandoah";
  const Launch launch = {.main = "Cycles",
                         .options = "track=adaptive",
                         .flags = concurrent ? Words{"-Xlog:gc:file=gc.log"} : Words{}};
  RunWherePresent(launch, [&](const Outcome& outcome) {
    ExpectComments(outcome, SourceOf(launch));
    const Json& jvm = outcome.report.at("jvms").at(0);
    EXPECT_EQ(jvm.at("collector"), GetParam().name);
    EXPECT_EQ(jvm.at("collected"), true);
    const int64_t collections = jvm.at("collections");
    EXPECT_GT(collections, Printed(outcome, "cycles"));
    if (concurrent) {
      // These start cycles of their own at any time, and a cycle has no instant at which it ends
      // for every thread.
      EXPECT_LE(collections, CyclesBegunIn(classfile::ReadFile(outcome.folder + "/gc.log")));
    } else {
      // Weft's own last collection may take a young and a full cycle.
      EXPECT_LE(collections, Printed(outcome, "cycles") + 2);
      ExpectRoundsInTheirGenerations(outcome);
    }
  });
}

void ExpectTheCensus(const Outcome& outcome) {
  const bool counts_only = outcome.report.at("jvms").at(0).at("track") == "count";
  EXPECT_EQ(Sum(outcome, {.method = "primitives"}, "allocated_bytes"),
            Printed(outcome, "primitives"));
  if (counts_only) return;
  for (const std::string type :
       {"Census$Small", "Census$Large", "Census$Small[]", "Census$Large[]", "Census$Large[][]"}) {
    for (const char* figure : {"live", "live_bytes"}) {
      EXPECT_EQ(Sum(outcome, {.type = type}, figure), Printed(outcome, type + "." + figure))
          << type << " " << figure;
    }
  }
}

TEST_P(Collectors, LiveObjectsAreTheHistograms) {
  RunWherePresent({.main = "Census", .flags = {"-Xint"}}, ExpectTheCensus);
}

// On a busy machine, `direct` runs out of time and leaves the same walk to `fork`.
bool ReadsTheHeapInPlace(const Outcome& outcome) {
  const Json& route = outcome.report.at("jvms").at(0).at("census_route");
  return route == "direct" || route == "fork";
}

TEST_P(Collectors, TheCensusIsTheHistogram) {
  RunWherePresent(BesideAHistogram(), [](const Outcome& outcome) {
    ExpectTheHistogramsClasses(outcome);
    EXPECT_EQ(ReadsTheHeapInPlace(outcome), GetParam().name != "ZGC" || outcome.jdk >= 17);
  });
}

TEST_P(Collectors, HaltDoesNotHang) {
  RunWherePresent({.main = "Ending", .arguments = {"halt"}, .options = "", .status = 4},
                  [](const Outcome& outcome) {
                    EXPECT_EQ(Sum(outcome, {.type = "Ending"}, "allocated"), 100);
                  });
}

INSTANTIATE_TEST_SUITE_P(
    All, Collectors,
    testing::Values(Collector{"Serial", {"-XX:+UseSerialGC"}},
                    Collector{"Parallel", {"-XX:+UseParallelGC"}},
                    Collector{"G1", {"-XX:+UseG1GC"}},
                    Collector{"ConcMarkSweep", {"-XX:+UseConcMarkSweepGC"}, 8, 8},
                    Collector{"ZGC", {"-XX:+UseZGC"}, 11},
                    Collector{"ZGC", {"-XX:+UseZGC", "-XX:+ZGenerational"}, 21, 21},
                    Collector{"Shenandoah", {"-XX:+UseShenandoahGC"}, 11},
                    Collector{"Shenandoah",
                              {"-XX:+UseShenandoahGC", "-XX:ShenandoahGCMode=generational"},
                              25}));

TEST(Layouts, SizesAreTheJvms) {
  const std::pair<const char*, int> layouts[] = {
      {"-XX:+UseCompactObjectHeaders", 25},  {"-XX:-UseCompressedOops", 8},
      {"-XX:-UseCompressedOops", 25},        {"-XX:-UseCompressedClassPointers", 21},
      {"-XX:ObjectAlignmentInBytes=16", 11}, {"-XX:ObjectAlignmentInBytes=64", 25}};
  for (const auto& [flag, jdk] : layouts) {
    for (const char* options : {"track=exact,indirect=off", "track=count"}) {
      SCOPED_TRACE(flag);
      RunOnEach({.main = "Census",
                 .options = options,
                 .flags = {"-Xint", "-Xshare:off", flag},
                 .oldest_jdk = jdk,
                 .newest_jdk = jdk,
                 .out = _},
                ExpectTheCensus);
    }
    Launch launch = BesideAHistogram();
    launch.flags.insert(launch.flags.end(), {"-Xshare:off", flag});
    const Outcome outcome = RunOn(jdk, launch);
    ExpectTheHistogramsClasses(outcome);
    EXPECT_TRUE(ReadsTheHeapInPlace(outcome)) << flag;
  }
}

// Paths, entries and bytes of the program's own structures.
Json OwnHolders(const Outcome& outcome) {
  Json holders;
  // A slow census is not repeated at exit.
  const Json report = Json::parse(classfile::ReadFile(outcome.folder + "/dump.json"));
  for (Json holder : report.at("holders")) {
    holder.erase("pid");
    if (holder.at("retained_by").at(0).get<std::string>().starts_with("Inhabited.MAP"))
      holders.push_back(holder);
  }
  return holders;
}

TEST(Routes, ANewerJdkIsCountedByTags) {
  for (const char* collector : {"-XX:+UseG1GC", "-XX:+UseZGC"}) {
    SCOPED_TRACE(collector);
    Launch launch = BesideAHistogram();
    launch.flags.insert(launch.flags.end(),
                        {"-agentpath:" + PathOf("tests/jvm/libfuture_jdk.so"), collector});
    const Outcome outcome = RunOn(25, launch);
    ExpectTheHistogramsClasses(outcome);
    EXPECT_EQ(outcome.report.at("jvms").at(0).at("census_route"), "tags");
  }
}

TEST(Routes, AllGiveTheSameCensus) {
  for (const int jdk : Jdks()) {
    std::map<std::string, Json> holders;
    for (const char* route : {"tags", "direct", "fork"}) {
      SCOPED_TRACE(absl::StrCat(route, " on JDK ", jdk));
      setenv("WEFT_CENSUS", route, 1);
      const Outcome outcome = RunOn(jdk, BesideAHistogram());
      unsetenv("WEFT_CENSUS");
      ExpectTheHistogramsClasses(outcome);
      EXPECT_EQ(outcome.report.at("jvms").at(0).at("census_route"), route);
      EXPECT_EQ(holders[route] = OwnHolders(outcome), holders["tags"]);
      EXPECT_EQ(holders[route].at(0).at("entries"), 20'000);
    }
  }
}

}  // namespace
}  // namespace weft::jvm
