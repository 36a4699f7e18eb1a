#include "verdict/dumps.h"

#include <gmock/gmock.h>

#include "verdict/testing/test_runs.h"

namespace weft::verdict {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using Script = std::function<void(Scene&, double)>;

// A dump a minute, each given one of the amounts.
Capture Dumps(const std::vector<double>& amounts, const Script& script) {
  Capture capture = Generate([](Scene&, double) {});
  capture.heap.snapshots.clear();
  for (const double amount : amounts) {
    const int64_t now = 60'000 * std::ssize(capture.heap.snapshots);
    Scene scene(capture.heap.snapshots.emplace_back(kHeapDump, Progress{now, now}));
    script(scene, amount);
  }
  return capture;
}

void OneList(Scene& scene, double entries) { scene.List(0, "a.Main.ALL", entries); }

// The holders that leak, or the one word `unjudged`.
std::vector<std::string> AnswerOn(const std::vector<double>& amounts,
                                  const Script& script = OneList) {
  const Judgement judgement = JudgeDumps(Dumps(amounts, script));
  if (!judgement.not_judged.empty()) return {"unjudged"};
  std::vector<std::string> holders;
  for (const Leak& leak : judgement.leaks) holders.push_back(leak.holder);
  return holders;
}

TEST(JudgeDumps, TwoGiveALeakItsRateAndNoTimeLeft) {
  const Judgement judgement = JudgeDumps(Dumps({1000, 3000}, OneList));
  ASSERT_EQ(judgement.leaks.size(), 1);
  EXPECT_EQ(judgement.leaks[0].bytes_per_minute, 2000 * 1004);
  EXPECT_EQ(judgement.leaks[0].exhausted_in_s, std::nullopt);
  EXPECT_EQ(judgement.holders.at(0).entries, 3000);
}

TEST(JudgeDumps, FindsALeakThatWasTooLightForTheFirst) {
  EXPECT_THAT(AnswerOn({0, 3000},
                       [](Scene& scene, double entries) {
                         if (entries > 0) OneList(scene, entries);
                       }),
              ElementsAre("a.Main.ALL"));
}

TEST(JudgeDumps, OneCannotTell) { EXPECT_THAT(AnswerOn({9000}), ElementsAre("unjudged")); }

TEST(JudgeDumps, MoreShowWhetherGrowthGoesOn) {
  EXPECT_THAT(AnswerOn({1000, 3000, 5000}), ElementsAre("a.Main.ALL"));
  EXPECT_THAT(AnswerOn({0, 90'000, 92'000, 94'000}), ElementsAre("a.Main.ALL"));
  EXPECT_THAT(AnswerOn({1000, 5000, 5000}), IsEmpty());
  EXPECT_THAT(AnswerOn({1000, 5000, 5100}), IsEmpty());
  EXPECT_THAT(AnswerOn({5000, 1000, 4000}), IsEmpty());
  EXPECT_THAT(AnswerOn({1000, 1000, 5000}), ElementsAre("unjudged"));
}

TEST(JudgeDumps, ABoundedOrAMovedStructureIsNoLeak) {
  EXPECT_THAT(AnswerOn({1000, 3000},
                       [](Scene& scene, double entries) {
                         scene.Bound(scene.List(0, "a.Main.ALL", entries), 10'000);
                       }),
              IsEmpty());
  EXPECT_THAT(AnswerOn({1000, 3000},
                       [](Scene& scene, double entries) {
                         scene.List(0, "a.Main.DONE", entries);
                         scene.List(0, "a.Main.TO_DO", 5000 - entries);
                       }),
              IsEmpty());
}

TEST(JudgeDumps, ALibrarysOwnTableMayGrowALittle) {
  const auto table = [](Scene& scene, double entries) {
    scene.List(0, "a.Main.DATA", 20'000);
    scene.Add(0, "lib.Names.ALL", "java.util.HashMap",
              {.structures = 1,
               .entries = std::llround(entries),
               .own_bytes = std::llround(entries * 100)});
  };
  EXPECT_EQ(JudgeDumps(Dumps({1000, 4000}, table)).excused.size(), 1);
  EXPECT_THAT(AnswerOn({1000, 4000}, table), IsEmpty());
  EXPECT_THAT(AnswerOn({1000, 40'000}, table), ElementsAre("lib.Names.ALL"));
}

TEST(JudgeDumps, ALocalVariableMayBeARequests) {
  const auto local_of = [](const std::string& method) {
    return [method](Scene& scene, double entries) {
      if (entries > 0) scene.List(0, kLocalVariableOf + method, entries, 1000, StepKind::kLocal);
    };
  };
  EXPECT_THAT(AnswerOn({1000, 5000}, local_of("a.Main.job")), ElementsAre("unjudged"));
  EXPECT_THAT(AnswerOn({1000, 5000, 9000}, local_of("a.Main.job")),
              ElementsAre("a local variable of a.Main.job"));
  EXPECT_THAT(AnswerOn({0, 5000}, local_of("a.Main.main")), ElementsAre("unjudged"));
  EXPECT_THAT(AnswerOn({1000, 5000}, local_of("a.Main.main")),
              ElementsAre("a local variable of a.Main.main"));
}

TEST(JudgeDumps, ThreadsThatPileUpAreNeverTooLight) {
  const auto threads = [](Scene& scene, double count) {
    scene.Add(0, kRunningThread, "java.lang.Thread",
              {.structures = std::llround(count), .own_bytes = std::llround(count * 200)},
              StepKind::kThread);
  };
  EXPECT_THAT(AnswerOn({100, 200}, threads), ElementsAre("unjudged"));
  EXPECT_THAT(AnswerOn({100, 200, 300}, threads), ElementsAre(kRunningThread));
}

TEST(GrownStructures, AreNotHiddenByWhatIsLargeOrShrank) {
  const std::vector<Grown> grown =
      GrownStructures(Dumps({1000, 3000}, [](Scene& scene, double entries) {
        const int64_t server = scene.Object(0, "a.Main.SERVER");
        scene.List(server, "a.Server.catalogue", 400'000);
        scene.List(server, "a.Server.queue", 9000 - 2 * entries);
        scene.List(server, "a.Server.audit", entries);
      }));
  ASSERT_EQ(grown.size(), 1);
  EXPECT_EQ(grown[0].holder, "a.Server.audit");
  EXPECT_EQ(grown[0].entries_before, 1000);
  EXPECT_EQ(grown[0].bytes_after - grown[0].bytes_before, 2000 * 1004);
}

}  // namespace
}  // namespace weft::verdict
