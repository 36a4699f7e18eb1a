// What leaks off the heap, and what goes with it.

#include <gmock/gmock.h>

#include <bit>

#include "absl/strings/str_cat.h"
#include "verdict/judge.h"
#include "verdict/testing/test_runs.h"

namespace weft::verdict {
namespace {

using HoldingScript = std::function<std::vector<Holding>(double)>;

constexpr int64_t kMiB = 1 << 20;
constexpr int64_t kListedItems = 2;  // Their node, if the list is the scene's first.

enum : uint8_t { kBuffer, kFile, kOtherFile, kWorker, kPool, kChunk, kPooled, kUnseen, kLoader };

std::vector<SitePlace> From(const std::string& method, int line) {
  return {{"java.Native", "call"},
          {"lib.Helper", "help", 3},
          {"a.Main", method, line},
          {"a.Main", "main", 1}};
}

Capture WithResources(
    const HoldingScript& script,
    const std::function<void(Scene&, double)>& heap = [](Scene&, double) {}) {
  Capture capture = Generate(heap);
  ResourceSeries& series = capture.resources.emplace();
  series.sources = {
      {Resource::kDirect, "direct buffer", "", true, false, false, From("upload", 10)},
      {Resource::kDescriptors, "file", "", false, false, false, From("read", 20)},
      {Resource::kDescriptors, "file", "", false, false, false, From("write", 30)},
      {Resource::kThreads, "executor thread", "", false, false, false, From("submit", 40)},
      {Resource::kThreads, "executor thread", "", false, true, false, From("make", 50)},
      {Resource::kDirect, "Unsafe block", "pooled buffer", true, false, false, From("sound", 60)},
      {Resource::kDirect, "pooled buffer", "", true, true, false, From("drop", 70)},
      {Resource::kDescriptors, "descriptor"},
      {Resource::kClassLoaders, "class loader", "", false, false, false, From("deploy", 80)}};
  series.limits = {{LimitKind::kBuffers, "buffers", 500 * kMiB, 100 * kMiB},
                   {LimitKind::kDescriptors, "files", 5000, 1000},
                   {LimitKind::kThreads, "threads", 5000, 300}};
  for (const Snapshot& snapshot : capture.heap.snapshots) {
    series.readings.push_back({snapshot.reason, snapshot.at, true, 0, 0,
                               script(static_cast<double>(snapshot.at.work_ms) / 10'000)});
  }
  return capture;
}

Holding Has(int64_t source, double pieces, int64_t each = 1, int64_t node = 0) {
  return {.source = source,
          .amount = std::llround(pieces) * each,
          .pieces = std::llround(pieces),
          .node = node};
}

// Each leak as `resource line holder`, or `unjudged`.
std::vector<std::string> Said(const Capture& capture) {
  const Judgement judgement = Judge(capture);
  if (!judgement.not_judged.empty()) return {"unjudged"};
  std::vector<std::string> said;
  for (const Leak& leak : judgement.leaks) {
    said.push_back(absl::StrCat(Name(leak.resource), " ", leak.place ? *leak.place->line : 0,
                                leak.holder.empty() ? "" : " ", leak.holder));
  }
  return said;
}

TEST(Resources, TheHeapThatGoesWithOneIsPartOfItsVerdict) {
  const Capture capture =
      WithResources([](double t) { return std::vector{Has(kBuffer, 100 * t, kMiB, kListedItems)}; },
                    [](Scene& scene, double t) {
                      scene.List(0, "a.Main.UPLOADS", 100 * t, 10'000);
                      scene.List(0, "a.Main.OTHER", 7000 * t);
                    });
  EXPECT_THAT(Said(capture),
              testing::ElementsAre("direct 10 a.Main.UPLOADS", "heap 0 a.Main.OTHER"));
  const Leak leak = Judge(capture).leaks.front();
  EXPECT_EQ(TotalTaken(leak).amount, 100 * kMiB);
  EXPECT_NEAR(*leak.exhausted_in_s, 40, 1);
  EXPECT_GT(leak.live_bytes, 1'000'000);
}

TEST(Resources, TwoLinesAreTwoLeaksUnlessOneStructureHoldsBoth) {
  const auto both = [](int64_t node) {
    return [node](double t) {
      return std::vector{Has(kFile, 600 * t, 1, node), Has(kOtherFile, 400 * t, 1, node)};
    };
  };
  EXPECT_THAT(Said(WithResources(both(0))),
              testing::ElementsAre("descriptors 20", "descriptors 30"));
  const Capture held = WithResources(
      both(kListedItems), [](Scene& scene, double t) { scene.List(0, "a.Main.OPEN", 1000 * t); });
  EXPECT_THAT(Said(held), testing::ElementsAre("descriptors 20 a.Main.OPEN"));
  EXPECT_EQ(TotalTaken(Judge(held).leaks.front()).amount, 1000);
}

TEST(Resources, LoadersAreBlamedOnTheirPinThoughOnlyTheLastCensusesShowIt) {
  constexpr int64_t kClasses = 3;
  constexpr int64_t kLoaders = 4;
  const auto pinned = [](int64_t sampled) {
    return WithResources(
        [](double t) { return std::vector{Has(kLoader, 40 * t, 1, t > 0.8 ? kLoaders : 0)}; },
        [&](Scene& scene, double t) {
          if (t <= 0.8) return;
          const PathNode each{.structures = std::llround(40 * t), .own_bytes = 4000};
          scene.List(0, "lib.Log.handlers", 40 * t, 40);
          scene.Add(kListedItems, "its class", "java.lang.Class", each, StepKind::kImplied);
          scene.Add(kClasses, "java.lang.Class.classLoader", "lib.Loader", each);
          scene.Feed(sampled, {{"a.Startup", "start", 90}});
        });
  };
  EXPECT_THAT(Said(pinned(kListedItems)),
              testing::ElementsAre("class_loaders 90 lib.Log.handlers"));
  EXPECT_THAT(Said(pinned(kLoaders)), testing::ElementsAre("class_loaders 80 lib.Log.handlers"));
}

TEST(Resources, ABoundCountsOnlyIfTheResourceHasRoomForIt) {
  const auto bounded = [](int64_t limit) {
    return WithResources(
        [](double t) { return std::vector{Has(kBuffer, 100 * t, kMiB, kListedItems)}; },
        [limit](Scene& scene, double t) {
          scene.Bound(scene.List(0, "a.Main.LRU", 100 * t, 64), limit);
        });
  };
  EXPECT_THAT(Said(bounded(300)), testing::IsEmpty());
  EXPECT_THAT(Said(bounded(900)), testing::ElementsAre("direct 10 a.Main.LRU"));
}

TEST(Resources, APoolMayFillButNotMultiply) {
  const auto pools = [](bool many, int64_t size) {
    return WithResources([=](double t) {
      Holding holding = Has(kWorker, 200 * t);
      holding.made_at = kPool;
      if (!many) holding.pieces = 1;
      holding.most = holding.pieces * size;
      return std::vector{holding};
    });
  };
  EXPECT_THAT(Said(pools(false, 300)), testing::IsEmpty());
  EXPECT_THAT(Said(pools(false, INT32_MAX)), testing::ElementsAre("threads 40"));
  EXPECT_THAT(Said(pools(true, 1)), testing::ElementsAre("threads 50"));
}

TEST(Resources, APoolsStockIsNeitherBlamedNorCountedTwice) {
  const Capture seen = WithResources([](double t) {
    return std::vector{Has(kChunk, 30 * t, 4 * kMiB), Has(kPooled, 100 * t, kMiB)};
  });
  EXPECT_THAT(Said(seen), testing::ElementsAre("direct 70"));
  EXPECT_EQ(TotalTaken(Judge(seen).leaks.front()).amount, 100 * kMiB);
  EXPECT_THAT(
      Said(WithResources([](double t) { return std::vector{Has(kChunk, 30 * t, 4 * kMiB)}; })),
      testing::ElementsAre("unjudged"));
}

TEST(Resources, WhatMayBeGarbageIsNoLeak) {
  const auto with = [](int64_t Holding::*figure, int64_t amount) {
    return WithResources([=](double t) {
      Holding holding = Has(kBuffer, 100 * t, amount);
      holding.*figure = holding.pieces * kMiB;
      return std::vector{holding};
    });
  };
  EXPECT_THAT(Said(with(&Holding::garbage, 0)), testing::IsEmpty());
  EXPECT_EQ(Judge(with(&Holding::garbage, 0)).excused.size(), 1);
  EXPECT_THAT(Said(with(&Holding::doubtful, kMiB)), testing::ElementsAre("unjudged"));
  EXPECT_THAT(Said(with(&Holding::error, kMiB)), testing::IsEmpty());
}

TEST(Resources, WhereCensusesAreFewTheLastSaysWhatIsGarbage) {
  Capture capture =
      WithResources([](double t) { return std::vector{Has(kBuffer, 100 * t, kMiB)}; });
  std::vector<ResourceReading>& readings = capture.resources->readings;
  for (ResourceReading& reading : readings) {
    reading.counted = false;
    reading.holdings[0].doubtful = reading.holdings[0].amount;
  }
  EXPECT_THAT(Said(capture), testing::ElementsAre("unjudged"));
  readings[5].counted = true;
  readings[5].holdings[0] = {.source = kBuffer, .garbage = readings[5].holdings[0].amount};
  EXPECT_THAT(Said(capture), testing::IsEmpty());
}

TEST(Resources, WhatCleanersKeepPaceWithMayBeTheirsToRelease) {
  const auto beside = [](int64_t source, int64_t each, double cleaners) {
    return Said(WithResources(
        [=](double t) { return std::vector{Has(source, 600 * t, each)}; },
        [=](Scene& scene, double t) {
          PathNode& list =
              scene[scene.List(0, "java.lang.ref.Finalizer.unfinalized", cleaners * t, 40)];
          list.doomed = list.entries;
        }));
  };
  EXPECT_THAT(beside(kBuffer, kMiB, 300), testing::IsEmpty());
  EXPECT_THAT(beside(kBuffer, kMiB, 5000), testing::ElementsAre("direct 10"));
  EXPECT_THAT(beside(kBuffer, kMiB, 80), testing::ElementsAre("direct 10"));
  EXPECT_THAT(beside(kWorker, 1, 600), testing::ElementsAre("unjudged"));
  EXPECT_THAT(beside(kFile, 1, 600), testing::ElementsAre("descriptors 20"));
}

TEST(Resources, OneBlockThatKeepsDoublingLeaks) {
  EXPECT_THAT(
      Said(WithResources([](double t) {
        return std::vector{
            Has(kBuffer, 1,
                static_cast<int64_t>(std::bit_ceil(static_cast<uint64_t>(300 * t))) * kMiB / 4)};
      })),
      testing::ElementsAre("direct 10"));
}

TEST(Resources, AFewMoreAreNoLeak) {
  const auto gaining = [](int64_t source, double count) {
    return Said(WithResources([=](double t) { return std::vector{Has(source, count * t)}; }));
  };
  EXPECT_THAT(gaining(kFile, 11), testing::IsEmpty());
  EXPECT_THAT(gaining(kFile, 40), testing::ElementsAre("descriptors 20"));
  EXPECT_THAT(gaining(kUnseen, 40), testing::IsEmpty());
  EXPECT_THAT(gaining(kUnseen, 400), testing::ElementsAre("descriptors 0"));
}

TEST(Resources, WhatStopsGrowingHasLeakedOnlyIfItHitItsLimit) {
  Capture capture =
      WithResources([](double t) { return std::vector{Has(kFile, std::min(2500 * t, 1000.0))}; });
  EXPECT_THAT(Said(capture), testing::IsEmpty());
  capture.resources->limits[1].most = 1000;
  EXPECT_THAT(Said(capture), testing::ElementsAre("descriptors 20"));
}

TEST(Resources, ASpecMayAcceptALineOrLeaveItOutOfScope) {
  Capture capture = WithResources([](double t) { return std::vector{Has(kFile, 600 * t)}; });
  capture.include = {"b.**"};
  EXPECT_THAT(Said(capture), testing::IsEmpty());
  capture.include = {"a.**"};
  EXPECT_THAT(Said(capture), testing::ElementsAre("descriptors 20"));
  capture.heap.accepted = {{"a.Main:20", "one for each shard", "spec.toml:1"}};
  EXPECT_THAT(Said(capture), testing::IsEmpty());
}

TEST(Account, MuchThatIsUnexplainedAndGrowsLeavesARunUnjudged) {
  const auto growing_to = [](int64_t bytes) {
    Capture capture = WithResources([](double) { return std::vector<Holding>(); });
    for (const Snapshot& snapshot : capture.heap.snapshots)
      capture.resources->footprints.push_back(
          {snapshot.at, 500 * kMiB + bytes / 10'000 * snapshot.at.work_ms, 500 * kMiB});
    return capture;
  };
  EXPECT_THAT(Said(growing_to(60 * kMiB)), testing::IsEmpty());
  EXPECT_NEAR(*Judge(growing_to(60 * kMiB)).account->parts.back().bytes_per_minute, 360 * kMiB,
              kMiB);
  EXPECT_THAT(Said(growing_to(600 * kMiB)), testing::ElementsAre("unjudged"));
}

}  // namespace
}  // namespace weft::verdict
