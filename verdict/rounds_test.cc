#include "verdict/rounds.h"

#include <gmock/gmock.h>

#include "verdict/leftovers.h"
#include "verdict/testing/test_runs.h"

namespace weft::verdict {
namespace {

using testing::ElementsAre;
using testing::Field;
using testing::IsEmpty;

// `script` is given the runs so far.
Capture AfterRuns(const std::vector<int64_t>& runs,
                  const std::function<void(Scene&, double)>& script) {
  Capture capture{
      .heap = {.most_bytes = 1 << 30,
               .origins = {{"/app/classes/", {"a"}}, {"/usr/share/java/lib.jar", {"lib"}}}},
      .resources = ResourceSeries()};
  for (const int64_t so_far : runs) {
    Snapshot& snapshot = capture.heap.snapshots.emplace_back();
    Rounds::Stamp(so_far, snapshot, capture.resources->readings.emplace_back());
    Scene scene(snapshot);
    script(scene, static_cast<double>(so_far));
  }
  return capture;
}

std::vector<Leak> LeaksAfter(const std::vector<int64_t>& runs,
                             const std::function<void(Scene&, double)>& script,
                             const RoundTerms& terms = {}) {
  const Capture capture = AfterRuns(runs, script);
  return Rounds(capture, terms).Leaks();
}

void OneForEachRun(Scene& scene, double runs) { scene.List(0, "a.Main.ITEMS", runs, 16); }

TEST(Rounds, OneEntryForEachRunLeaksOnceItOutgrowsASmallCache) {
  EXPECT_THAT(LeaksAfter({1, 17, 33, 1025}, OneForEachRun), IsEmpty());
  const std::vector<Leak> leaks = LeaksAfter({1, 17, 33, 1026}, OneForEachRun);
  ASSERT_THAT(leaks, ElementsAre(Field(&Leak::holder, "a.Main.ITEMS")));
  EXPECT_EQ(leaks[0].entries, 1026);
  EXPECT_EQ(leaks[0].bytes_per_minute, 20);
  EXPECT_TRUE(leaks[0].per_run);
  EXPECT_EQ(leaks[0].exhausted_in_s, std::nullopt);
}

TEST(Rounds, ItTakesThreeRoundsInARow) {
  EXPECT_THAT(LeaksAfter({1, 17, 5000}, OneForEachRun), IsEmpty());
  const auto stops = [](Scene& scene, double runs) {
    OneForEachRun(scene, std::min(runs, 5000.0));
  };
  EXPECT_THAT(LeaksAfter({1, 17, 33, 5000, 5016}, stops), IsEmpty());
}

TEST(Rounds, ASlowScenarioIsHeldToATinyCache) {
  EXPECT_THAT(LeaksAfter({1, 2, 3, 17}, OneForEachRun, {.slow = true}), IsEmpty());
  EXPECT_EQ(LeaksAfter({1, 2, 3, 18}, OneForEachRun, {.slow = true}).size(), 1);
}

TEST(Rounds, ACacheThatIsStillFillingIsNotBlamedBesideALeak) {
  EXPECT_THAT(LeaksAfter({1, 17, 33, 1200},
                         [](Scene& scene, double runs) {
                           OneForEachRun(scene, runs);
                           scene.List(0, "a.Main.CACHE", runs / 4);
                         }),
              ElementsAre(Field(&Leak::holder, "a.Main.ITEMS")));
}

TEST(Rounds, AnyExpiryIsABoundSinceTheTestsPaceIsNotProductions) {
  EXPECT_THAT(LeaksAfter({1, 17, 33, 9000},
                         [](Scene& scene, double runs) {
                           scene.Bound(scene.List(0, "a.Main.CACHE", runs), 1'000'000'000,
                                       BoundKind::kNanos);
                         }),
              IsEmpty());
}

TEST(Rounds, TheKeysOfAFullCacheMayComeToBeReachedThroughIt) {
  EXPECT_THAT(LeaksAfter({1, 65, 129, 30'000, 60'000},
                         [](Scene& scene, double runs) {
                           const int64_t items =
                               scene.List(0, "a.Main.CACHE", std::min(runs, 20'000.0)) + 1;
                           const int64_t keys = std::llround(runs / 4) + 1;
                           scene.Add(items, "a.Item.key", "java.lang.Integer",
                                     {.structures = keys, .own_bytes = 16 * keys});
                         }),
              IsEmpty());
}

TEST(Rounds, ANewGainFurtherOutHidesNoSteadyOne) {
  EXPECT_THAT(LeaksAfter({1, 65, 129, 2000},
                         [](Scene& scene, double runs) {
                           const int64_t root =
                               scene.Add(0, "a.Main.TREE", "a.Tree",
                                         {.structures = 1, .own_bytes = runs < 2000 ? 32 : 160});
                           scene.List(root, "a.Tree.rows", runs, 16);
                         }),
              ElementsAre(Field(&Leak::holder, "a.Tree.rows")));
}

TEST(Rounds, DoomedEntriesCountOnlyIfTheyOutliveCollections) {
  const auto doomed = [](Scene& scene, double runs) {
    scene[scene.List(0, "a.Main.LISTENERS", runs)].doomed = std::llround(runs);
  };
  EXPECT_THAT(LeaksAfter({1, 17, 33, 1200}, doomed), IsEmpty());
  EXPECT_EQ(LeaksAfter({1, 17, 33, 1200}, doomed, {.collected = true}).size(), 1);
}

// A holder's MiB before the class, before its tests and after them.
using Sizes = std::map<std::string, std::array<double, 3>>;

std::vector<Leftover> Finish(Suite& suite, const Sizes& sizes) {
  const Capture capture = AfterRuns({0, 1, 2}, [&](Scene& scene, double stage) {
    for (const auto& [holder, mib] : sizes) {
      scene.List(0, holder, mib[static_cast<size_t>(stage)], 1 << 20,
                 holder.starts_with(kLocalVariableOf) ? StepKind::kLocal : StepKind::kStatic);
    }
  });
  return suite.Add("a.Test", LeftoversOf(capture, {"lib.Runner.run"}), 10 << 20);
}

TEST(Leftovers, TheyAddUpOverClassesAndHoldersAndFailOnce) {
  Suite suite;
  EXPECT_THAT(Finish(suite, {{"a.A.x", {0, 0, 6}}}), IsEmpty());
  EXPECT_EQ(Finish(suite, {{"a.A.x", {6, 6, 6}}, {"a.B.y", {0, 0, 6}}}).size(), 2);
  EXPECT_THAT(Finish(suite, {{"a.A.x", {6, 6, 7}}, {"a.B.y", {6, 6, 6}}}), IsEmpty());
}

TEST(Leftovers, WhatALaterClassClearsIsForgotten) {
  Suite suite;
  EXPECT_THAT(Finish(suite, {{"a.A.x", {0, 0, 9}}}), IsEmpty());
  EXPECT_THAT(Finish(suite, {{"a.A.x", {9, 9, 0}}, {"a.B.y", {0, 0, 9}}}), IsEmpty());
}

TEST(Leftovers, SetUpAndLibrariesCountOnlyWhenTheyRecur) {
  Suite suite;
  EXPECT_THAT(
      Finish(suite, {{"a.A.x", {0, 50, 50}}, {"lib.L.y", {0, 0, 8}}, {"lib.L.z", {0, 0, 8}}}),
      IsEmpty());
  EXPECT_THAT(
      Finish(suite, {{"a.A.x", {50, 51, 51}}, {"lib.L.y", {8, 8, 8}}, {"lib.L.z", {8, 8, 8}}}),
      ElementsAre(Field(&Leftover::amount, testing::Ge(51 << 20))));
}

TEST(Leftovers, OnlyTheLargestFixtureIsFree) {
  Suite suite;
  EXPECT_THAT(Finish(suite, {{"a.A.x", {0, 50, 50}}, {"a.B.y", {0, 6, 6}}}), IsEmpty());
  EXPECT_EQ(
      Finish(suite, {{"a.A.x", {50, 50, 50}}, {"a.B.y", {6, 6, 6}}, {"a.C.z", {0, 6, 6}}}).size(),
      2);
}

TEST(Leftovers, NeitherTheRunnersOwnNorAChangeOfHoldersCounts) {
  Suite suite;
  EXPECT_THAT(Finish(suite, {{"a local variable of lib.Runner.run", {0, 0, 50}}}), IsEmpty());
  EXPECT_THAT(Finish(suite, {{"a.A.x", {50, 50, 0}}, {"a.B.y", {0, 0, 50}}}), IsEmpty());
  const Sizes threads = {{"a local variable of a.A.run", {0, 0, 6}},
                         {"a local variable of a.B.run", {0, 0, 6}}};
  EXPECT_EQ(Finish(suite, threads).size(), 2);
}

}  // namespace
}  // namespace weft::verdict
