// What leaks, and what does not.

#include "verdict/judge.h"

#include <gmock/gmock.h>

#include "verdict/testing/test_runs.h"

namespace weft::verdict {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// The holders that leak, or the one word `unjudged`.
std::vector<std::string> Answer(const Capture& capture) {
  const Judgement judgement = Judge(capture);
  if (!judgement.not_judged.empty()) return {"unjudged"};
  std::vector<std::string> holders;
  for (const Leak& leak : judgement.leaks) holders.push_back(leak.holder);
  return holders;
}

std::vector<std::string> Answer(const std::function<void(Scene&, double)>& script) {
  return Answer(Generate(script));
}

void Leaking(Scene& scene, double t) { scene.List(0, "a.Main.ALL", 10'000 * t); }

TEST(Judge, CannotClearAHeapThatWasFullBeforeWeftCame) {
  Capture capture = Generate([](Scene& scene, double) { scene.List(0, "a.Main.ALL", 500'000); });
  EXPECT_THAT(Answer(capture), IsEmpty());
  capture.coverage = {.attached = true};
  EXPECT_THAT(Judge(capture).not_judged, HasSubstr("already full"));
}

TEST(Judge, PassesAFewMoreEntriesInALibrarysPool) {
  const auto answer = [](const char* holder) {
    return Answer([&](Scene& scene, double t) { scene.List(0, holder, 12 * t, 35'000); });
  };
  EXPECT_THAT(answer("lib.Client.idle"), IsEmpty());
  EXPECT_THAT(answer("a.Main.ALL"), ElementsAre("a.Main.ALL"));
}

TEST(Judge, PassesWhatAPoolsFewEntriesBringWithThem) {
  Capture capture = Generate([](Scene& scene, double t) {
    const int64_t idle = std::llround(12 * t);
    const int64_t pool = scene.List(0, "lib.Client.idle", static_cast<double>(idle), 24);
    scene.Add(pool + 1, "lib.Connection.buffer", "byte[]",
              {.structures = idle, .own_bytes = idle * 35'000});
  });
  // The last census finds twice as many as the one before.
  std::erase_if(capture.heap.snapshots, [](const Snapshot& each) {
    return each.reason != kAtExit && each.at.work_ms > 5500;
  });
  EXPECT_THAT(Answer(capture), IsEmpty());
}

TEST(Judge, FindsALeakThatEarlyCensusesFoldedAway) {
  Capture capture = Generate([](Scene& scene, double t) {
    if (t > 0.35) Leaking(scene, t);
  });
  // As sparse as censuses are while nothing seems to grow.
  std::erase_if(capture.heap.snapshots, [](const Snapshot& each) {
    return each.at.work_ms == 4407 || each.at.work_ms == 5997 || each.at.work_ms == 8162;
  });
  EXPECT_THAT(Answer(capture), ElementsAre("a.Main.ALL"));
}

// Five censuses, of which the second is a quarter into the run and the third has the structure.
Capture MadeLate(const std::function<void(Scene&, double)>& script) {
  Capture capture = Generate([&](Scene& scene, double t) {
    if (t > 0.3) script(scene, t - 0.25);
  });
  std::erase_if(capture.heap.snapshots, [](const Snapshot& each) {
    const int64_t at = each.at.work_ms;
    return at != 250 && at != 2381 && at != 5141 && at != 6996 && each.reason != kAtExit;
  });
  return capture;
}

TEST(Judge, PassesATableOfOneSizeWhoseCounterRises) {
  EXPECT_THAT(Answer(MadeLate([](Scene& scene, double t) {
                scene.Add(
                    0, "a.Main.SKETCH", "lib.Sketch",
                    {.structures = 1, .entries = std::llround(t * 9000), .own_bytes = 70'000});
              })),
              IsEmpty());
}

TEST(Judge, LeavesWhatAStructureWasMadeWithOutOfItsPace) {
  const Judgement judgement = Judge(MadeLate([](Scene& scene, double t) {
    scene.Add(scene.List(0, "a.Main.ALL", 10'000 * t), "a.Index.table", "long[]",
              {.structures = 1, .own_bytes = 30 << 20});
  }));
  ASSERT_EQ(judgement.leaks.size(), 1);
  EXPECT_EQ(judgement.leaks.front().bytes_per_minute, 60'240'000);
}

TEST(Judge, GivesALeaksFigures) {
  const Judgement judgement = Judge(Generate(Leaking));
  ASSERT_EQ(judgement.leaks.size(), 1);
  const Leak& leak = judgement.leaks.front();
  EXPECT_THAT(leak.path, ElementsAre("a.Main.ALL", "java.util.ArrayList.elementData"));
  EXPECT_EQ(leak.type, "a.Item");
  EXPECT_EQ(leak.entries, 10'000);
  EXPECT_EQ(leak.live_bytes, 10'040'024);
  EXPECT_EQ(leak.bytes_per_minute, 60'240'000);
  EXPECT_EQ(leak.exhausted_in_s, ((512 << 20) - 10'040'024 + 502'000) / 1'004'000);
  EXPECT_EQ(leak.place, std::nullopt) << "nothing was sampled";
}

TEST(Judge, DoesNotPassWhatHasJustBegunToGrow) {
  EXPECT_THAT(Answer([](Scene& scene, double t) { Leaking(scene, std::max(t - 0.78, 0.0)); }),
              ElementsAre("unjudged"));
}

TEST(Judge, DoesNotPassTheApplicationsYoungLeakForBeingLight) {
  const auto answer = [](const char* holder) {
    return Answer(
        [&](Scene& scene, double t) { scene.List(0, holder, 1000 * std::max(t - 0.78, 0.0)); });
  };
  EXPECT_THAT(answer("a.Main.ALL"), ElementsAre("unjudged"));
  EXPECT_THAT(answer("lib.Names.TABLE"), IsEmpty());
}

TEST(Judge, KeepsItsDoubtOfWhatAStoppingServerDrops) {
  const auto answer = [](StepKind root) {
    return Answer([&](Scene& scene, double t) {
      const double lumps = t + (t > 0.9 ? 1 : 0);
      if (t < 1)
        scene.List(scene.Object(0, "lib.Server.ALL", root), "a.Bus.listeners", 10'000 * lumps);
    });
  };
  EXPECT_THAT(answer(StepKind::kStatic), ElementsAre("unjudged"));
  EXPECT_THAT(answer(StepKind::kLocal), IsEmpty());
}

TEST(Judge, DoesNotPassARunWhoseLastCensusesWerePutOff) {
  Capture capture = Generate([](Scene& scene, double) { Leaking(scene, 1); });
  capture.heap.now.work_ms += capture.heap.now.work_ms / 2;
  EXPECT_THAT(Answer(capture), IsEmpty());
  capture.heap.put_off = true;
  EXPECT_THAT(Judge(capture).not_judged, HasSubstr("calls deep"));
}

TEST(Judge, SaysTheAgeOfHoldersUnlessTheyAreADumps) {
  Capture capture = Generate([](Scene& scene, double) { Leaking(scene, 1); });
  capture.heap.snapshots.resize(1);
  capture.heap.now.work_ms = 3 * capture.heap.snapshots.front().at.work_ms;
  EXPECT_EQ(Judge(capture).holders.size(), 1);
  EXPECT_THAT(Judge(capture).notes, IsEmpty());
  capture.uptime_ms = 60'000;
  EXPECT_THAT(Judge(capture).notes, ElementsAre(HasSubstr("from 0.2 s into its run")));
  capture.reason = capture.heap.snapshots.front().reason = "dump";
  capture.uptime_ms = capture.heap.snapshots.front().at.uptime_ms;
  EXPECT_EQ(Judge(capture).holders.size(), 1);
  EXPECT_THAT(Judge(capture).notes, IsEmpty());
}

TEST(Judge, GivesOneVerdictForEachStructureTheFastestFirst) {
  EXPECT_THAT(Answer([](Scene& scene, double t) {
                scene.List(0, "a.Main.SLOW", 1000 * t);
                const int64_t outer = scene.List(0, "a.Main.FAST", 5000 * t);
                scene.List(outer + 1, "a.Item.history", 50'000 * t * t, 16);
                scene.List(0, "a.Main.CATALOGUE", 100'000);
              }),
              ElementsAre("a.Main.FAST", "a.Main.SLOW"));
}

TEST(Judge, JoinsAnIndexToTheListThatHasItsObjects) {
  const Judgement judgement = Judge(Generate([](Scene& scene, double t) {
    Leaking(scene, t);
    const int64_t index = scene.List(0, "a.Main.INDEX", 10'000 * t, 16);
    scene[index].shared = scene[index].entries;
  }));
  ASSERT_EQ(judgement.leaks.size(), 1);
  EXPECT_THAT(judgement.leaks[0].other_holders, ElementsAre("a.Main.INDEX"));
}

TEST(Judge, FollowsAStructureWhoseOwnerIsReachedInChangingWays) {
  int census = 0;
  EXPECT_THAT(Answer([&](Scene& scene, double t) {
                scene.List(
                    scene.Object(0, ++census % 2 == 0 ? "lib.Server.ONE" : "lib.Server.OTHER"),
                    "a.Bus.listeners", 10'000 * t);
              }),
              ElementsAre("a.Bus.listeners"));
}

TEST(Judge, KeepsPaceWithALoadThatRisesLongAfterTheCensusBefore) {
  Capture capture = Generate([](Scene& scene, double t) { Leaking(scene, std::pow(t, 4)); });
  std::erase_if(capture.heap.snapshots, [](const Snapshot& each) {
    return each.reason != kAtExit && each.at.work_ms > 6000;
  });
  for (Snapshot& each : capture.heap.snapshots)
    each.at.allocated_bytes = std::llround(std::pow(each.at.work_ms / 1e4, 4) * 1e9);
  EXPECT_THAT(Answer(capture), ElementsAre("a.Main.ALL"));
}

TEST(Judge, KeepsPaceWithALoadThatEnds) {
  const auto answer = [](double ends_at, double allocated_bytes) {
    Capture capture =
        Generate([&](Scene& scene, double t) { Leaking(scene, std::min(t, ends_at)); });
    EXPECT_THAT(Answer(capture), IsEmpty()) << "under an even load";
    for (Snapshot& each : capture.heap.snapshots)
      each.at.allocated_bytes =
          std::llround(std::min(each.at.work_ms / 1e4, ends_at) * allocated_bytes);
    return Answer(capture);
  };
  EXPECT_THAT(answer(0.8, 1e9), ElementsAre("a.Main.ALL"));
  EXPECT_THAT(answer(0.4, 1e9), ElementsAre("unjudged"));
  EXPECT_THAT(answer(0.4, 1.5e7), IsEmpty());
}

std::vector<std::string> AnswerWithBound(std::optional<int64_t> limit, BoundKind kind) {
  return Answer([&](Scene& scene, double t) {
    const int64_t cache = scene.Object(0, "a.Main.CACHE");
    scene.Bound(cache, limit, kind);
    scene.List(cache, "lib.Cache.data", 10'000 * t);
  });
}

TEST(Bounds, CountWhileTheyHoldAndTheHeapHasRoom) {
  using enum BoundKind;
  const auto leaks = ElementsAre("a.Main.CACHE");
  EXPECT_THAT(AnswerWithBound(30'000, kEntries), IsEmpty());
  EXPECT_THAT(AnswerWithBound(std::nullopt, kEntries), IsEmpty());
  EXPECT_THAT(AnswerWithBound(5000, kEntries), leaks);
  EXPECT_THAT(AnswerWithBound(50'000'000, kEntries), leaks);
  EXPECT_THAT(AnswerWithBound(50'000'000, kWeight), IsEmpty());
  EXPECT_THAT(AnswerWithBound(60'000'000'000, kNanos), IsEmpty());
  EXPECT_THAT(AnswerWithBound(2'000'000'000, kNanos), leaks);
  EXPECT_THAT(AnswerWithBound(86'400'000'000'000, kNanos), leaks);
}

TEST(Bounds, AreNamedAndDoNotCoverWhatEachEntryGathers) {
  const auto run = [](bool gathers) {
    return Generate([&](Scene& scene, double t) {
      const int64_t cache = scene.List(0, "a.Main.CACHE", 10'000 * t);
      scene.Bound(cache, 1'000'000'000 / 4000);
      const int64_t each = scene.List(cache + 1, "a.Item.log", 30'000 * t * (gathers ? t : 1), 100);
      scene[each].structures = scene[cache].entries;
    });
  };
  const Judgement filling = Judge(run(false));
  EXPECT_THAT(filling.leaks, IsEmpty());
  EXPECT_EQ(filling.excused.at(0).reason, "it is bounded by the check");
  EXPECT_THAT(Answer(run(true)), ElementsAre("a.Item.log"));
}

TEST(Bounds, IncludeAnArrayThatIsNeverReplaced) {
  for (const bool replaced : {false, true}) {
    EXPECT_EQ(
        Answer([&](Scene& scene, double t) {
          const int64_t entries = std::llround(10'000 * t);
          const int64_t table = scene.Add(
              0, "a.Main.TABLE", "a.Item[]",
              {.structures = 1, .entries = entries, .slots = replaced && t < 0.4 ? 8192 : 16'384});
          scene.Add(table, "", "a.Item", {.structures = entries, .own_bytes = entries * 1000},
                    StepKind::kElement);
        }).size(),
        replaced ? 1 : 0);
  }
}

TEST(Judge, PassesOverWhatOnlyWaitsForTheCollector) {
  for (const double collected_at : {0.0, 0.8}) {
    EXPECT_EQ(Answer([&](Scene& scene, double t) {
                scene[scene.List(0, "a.Main.WEAK", 10'000 * t)].doomed =
                    std::llround(10'000 * (t > collected_at ? t - collected_at : t));
              }).size(),
              collected_at > 0 ? 1 : 0);
  }
}

TEST(Judge, SeesALeakThoughTwoMoreValuesTurnUpOnItsPath) {
  EXPECT_THAT(Answer([](Scene& scene, double t) {
                scene[scene.List(0, "a.Main.LOCAL", 10'000 * t)].structures = t < 1 ? 1 : 3;
              }),
              ElementsAre("a.Main.LOCAL"));
}

TEST(Judge, PassesRequestsThatHappenToBeMoreAtEachCensus) {
  const auto answer = [](double first_seen) {
    return Answer(MadeLate([&](Scene& scene, double t) {
      const int64_t requests = t < 0.3 ? 1 : t < 0.5 ? 2 : 4;
      if (t < first_seen) return;
      scene.Add(0, "a.Client.send", "lib.Request",
                {.structures = requests, .own_bytes = requests * 50'000}, StepKind::kLocal);
    }));
  };
  EXPECT_THAT(answer(0), IsEmpty());
  EXPECT_THAT(answer(0.3), IsEmpty());
}

TEST(Judge, PassesAFewLightEntriesBesideOneThatWasFilledEarlier) {
  EXPECT_THAT(Answer([](Scene& scene, double t) {
                const int64_t tables = scene.List(0, "lib.Store.tables", 10 + 8 * t, 100);
                scene.List(tables + 1, "lib.Table.rows", 50'000 * std::min(t, 0.33));
              }),
              IsEmpty());
}

TEST(Judge, PassesOverEntriesThatOnlyMove) {
  EXPECT_THAT(Answer([](Scene& scene, double t) {
                const int64_t cache = scene.Object(0, "a.Main.CACHE");
                scene.List(cache, "lib.Cache.probation", 10'000 * (1 - t));
                scene.List(cache, "lib.Cache.protected", 10'000 * t);
              }),
              IsEmpty());
}

TEST(Judge, BelievesASmallLeakOnlyOfTheApplicationsOwnObjects) {
  for (const std::string maker : {"a.Main", "lib.Table"}) {
    EXPECT_EQ(Answer([&](Scene& scene, double t) {
                scene.Feed(scene.List(0, "a.Main.ALL", 100 * t, 24) + 1, {{maker, "make", 3}});
              }).size(),
              maker == "a.Main" ? 1 : 0);
  }
}

TEST(Judge, PassesOverALibrarysNotesOnTheClassesThatLoad) {
  for (const std::string holder : {"lib.Types.ALL", "a.Main.ALL"}) {
    Capture capture =
        Generate([&](Scene& scene, double t) { scene.List(0, holder, 5000 * t, 300); });
    for (Snapshot& each : capture.heap.snapshots) each.classes_loaded = each.at.work_ms / 2;
    EXPECT_EQ(Answer(capture).size(), holder == "a.Main.ALL" ? 1 : 0);
  }
}

TEST(Judge, ListsAnAcceptedHolderWithItsReason) {
  Capture capture = Generate(Leaking);
  capture.heap.accepted = {{"a.Main.*", "restarted nightly", "known.toml:3"}};
  EXPECT_THAT(Answer(capture), IsEmpty());
  EXPECT_EQ(Judge(capture).excused.at(0).reason, "known.toml:3 accepts it: restarted nightly");
}

TEST(Judge, LeavesOutWhatNoCodeInScopeHoldsOrFeeds) {
  Capture capture = Generate(Leaking);
  capture.include = {"a.**"};
  EXPECT_THAT(Answer(capture), ElementsAre("a.Main.ALL"));
  capture.include = {"b.**"};
  EXPECT_THAT(Answer(capture), IsEmpty());
}

TEST(Judge, SaysWhatIsMissing) {
  Capture brief = Generate(Leaking);
  brief.heap.snapshots.resize(8);
  brief.heap.now = brief.heap.snapshots.back().at;
  EXPECT_THAT(Judge(brief).not_judged, HasSubstr("too short: it needs 3 s of work"));
  brief.heap.settled_collections = 6;
  EXPECT_THAT(Answer(brief), ElementsAre("a.Main.ALL"));

  const Capture uneven = Generate([](Scene& scene, double t) {
    Leaking(scene, t + (std::llround(t * 10'000) / 7 % 2 == 0 ? 0.4 : 0));
  });
  EXPECT_THAT(Judge(uneven).not_judged, HasSubstr("a.Main.ALL has grown"));
}

TEST(Judge, GoesByLevelsWhileCensusesAreHeldBack) {
  const auto answer = [](int levels, int64_t rise) {
    Capture capture = Generate(Leaking);
    capture.heap.snapshots.resize(2);
    capture.heap.waits_for_rise = true;
    for (int i = 1; i <= levels; ++i)
      capture.heap.levels.push_back({0, 10'000 * i / levels, (100 << 20) + rise * i});
    return Judge(capture).not_judged;
  };
  EXPECT_EQ(answer(10, 0), "");
  EXPECT_EQ(answer(3, -1), "");
  EXPECT_THAT(answer(10, 1 << 20), HasSubstr("is rising"));
  EXPECT_THAT(answer(1, 0), HasSubstr("too few collections"));
}

TEST(Judge, DoesNotPassLevelsThatGoOnRisingAfterALoadOfData) {
  const auto answer = [](int64_t rise) {
    Capture capture = Generate(Leaking);
    capture.heap.snapshots.resize(2);
    capture.heap.waits_for_rise = true;
    capture.heap.levels = {{0, 1000, 15 << 20}, {0, 2600, 60 << 20}};
    for (int i = 0; i < 4; ++i)
      capture.heap.levels.push_back({0, 3000 + 2300 * i, (95 << 20) + rise * i});
    return Judge(capture).not_judged;
  };
  EXPECT_EQ(answer(0), "");
  EXPECT_THAT(answer(2 << 20), HasSubstr("is rising"));
}

TEST(Judge, KeepsALeakThatAStoppingServerDropsButNotABatchsWork) {
  const auto answer = [](StepKind root, bool emptied) {
    return Answer([&](Scene& scene, double t) {
      if (t < 1 || emptied)
        scene.List(scene.Object(0, "lib.Server.ALL", root), "a.Bus.listeners",
                   t < 1 ? 10'000 * t : 0);
    });
  };
  EXPECT_THAT(answer(StepKind::kStatic, false), ElementsAre("a.Bus.listeners"));
  EXPECT_THAT(answer(StepKind::kStatic, true), IsEmpty());
  EXPECT_THAT(answer(StepKind::kLocal, false), IsEmpty());
}

TEST(Judge, BlamesWhatFilledTheHeapAtOnce) {
  for (const int entries : {20'000, 480'000}) {
    Capture capture = Generate(
        [&](Scene& scene, double t) { scene.List(0, "a.Main.ALL", t > 0.04 ? entries : 0); });
    capture.heap.snapshots.resize(2);
    capture.heap.snapshots.back().reason = kOutOfMemory;
    capture.heap.now = capture.heap.snapshots.back().at;
    EXPECT_THAT(Answer(capture), ElementsAre(entries > 20'000 ? "a.Main.ALL" : "unjudged"));
  }
}

TEST(Judge, BlamesARunningJvmsFullHeapOnlyWhileItRacesToTheEnd) {
  const auto answer = [](const std::function<double(double)>& mebibytes) {
    Capture capture =
        Generate([&](Scene& scene, double t) { scene.List(0, "a.Main.ALL", mebibytes(t) * 1000); });
    capture.reason = "periodic";
    capture.heap.snapshots.back().reason = "scheduled";
    return Answer(capture);
  };
  EXPECT_THAT(answer([](double t) { return t < 1 ? 10 : 450; }), ElementsAre("a.Main.ALL"));
  EXPECT_THAT(answer([](double t) { return t < 0.1 ? 10 : (t < 1 ? 450 : 450.01); }), IsEmpty());
  EXPECT_THAT(answer([](double t) { return t < 1 ? 450 : 450.01; }), IsEmpty());
}

TEST(Holders, AreTheStructuresThatExplainTheHeap) {
  const Judgement judgement = Judge(Generate([](Scene& scene, double) {
    const int64_t beans =
        scene.List(scene.Object(0, "lib.Container.ONE"), "lib.Container.beans", 200, 16);
    scene.List(beans + 1, "a.Catalogue.items", 9000);
    scene.List(0, "a.Main.USERS", 1000);
    scene.List(0, "a.Main.TINY", 20);
  }));
  std::vector<std::pair<std::string, int64_t>> holders;
  for (const Holder& each : judgement.holders)
    holders.emplace_back(each.holder, each.entries.value());
  EXPECT_THAT(holders,
              ElementsAre(std::pair("a.Catalogue.items", 9000), std::pair("a.Main.USERS", 1000)));
}

}  // namespace
}  // namespace weft::verdict
