#include "agent/census/schedule/schedule.h"

#include <gmock/gmock.h>

#include <functional>
#include <random>

namespace weft::agent {
namespace {

using Turn = Schedule::Turn;
using Amount = std::function<int64_t(int64_t ms)>;

constexpr int64_t kMebibyte = 1 << 20;
constexpr int64_t kHour = 3'600'000;

struct Censuses {
  std::vector<int64_t> at_ms;
  int64_t paused_ms = 0;
  int long_pauses = 0;
};

// A JVM with 1 GiB that collects twice a second, and whose census takes `pause_ms`.
Censuses Simulate(int64_t length_ms, int64_t pause_ms, const Amount& live, const Amount& garbage) {
  Schedule schedule(1024 * kMebibyte);
  Censuses run;
  for (int64_t now = 0, collected = 0; now < length_ms; now += 50) {
    if (now >= collected + 500) schedule.NoteLevel(live(collected = now) + garbage(now));
    const Turn turn = schedule.Next({now, now}, live(now) > live(now / 2));
    if (turn == Turn::kNone) continue;
    const bool gives_up = turn == Turn::kIfBrief && pause_ms >= Schedule::kBriefPauseMillis;
    const int64_t paused = gives_up ? Schedule::kBriefPauseMillis : pause_ms;
    if (!gives_up) run.at_ms.push_back(now);
    run.long_pauses += paused > Schedule::kBriefPauseMillis ? 1 : 0;
    run.paused_ms += paused;
    now += paused;
    schedule.NoteCensus({now, now}, paused, paused,
                        gives_up ? std::nullopt : std::optional(live(now)));
  }
  return run;
}

int64_t Level(int64_t) { return 100 * kMebibyte; }
int64_t Growing(int64_t ms) { return Level(ms) + ms; }
int64_t None(int64_t) { return 0; }

TEST(Schedule, GivesAnyRunEnoughCensusesInItsLaterPart) {
  for (const int64_t length : {int64_t{3000}, int64_t{10'000}, int64_t{600'000}}) {
    const auto is_late = [&](int64_t at) { return at > length / 4; };
    EXPECT_GE(std::ranges::count_if(Simulate(length, 10, Growing, None).at_ms, is_late), 6)
        << length;
    // The judge needs four.
    EXPECT_GE(std::ranges::count_if(Simulate(length, 10, Level, None).at_ms, is_late), 5) << length;
  }
}

TEST(Schedule, TakesFewerWhileNothingGrows) {
  EXPECT_LT(Simulate(60'000, 20, Level, None).at_ms.size() * 4,
            Simulate(60'000, 20, Growing, None).at_ms.size() * 3);
}

TEST(Schedule, SpendsLittleOfALongRun) {
  for (const int64_t pause : {5, 50, 190})
    EXPECT_LT(Simulate(kHour, pause, Level, None).paused_ms, kHour / 400);
}

TEST(Schedule, NeverPausesALevelHeapForLong) {
  EXPECT_EQ(Simulate(kHour, 2000, Level, None).long_pauses, 0);
}

TEST(Schedule, IsNotFooledByNoiseOrByALoadThatHasEnded) {
  const Amount loaded = [](int64_t ms) { return std::min<int64_t>(ms, 1500) * kMebibyte / 5; };
  int fooled = 0;
  for (int seed = 0; seed < 100; ++seed) {
    std::mt19937 random(seed);
    const Amount floating = [&](int64_t) { return random() % (20 * kMebibyte); };
    fooled += Simulate(600'000, 2000, loaded, floating).long_pauses > 0 ? 1 : 0;
  }
  EXPECT_EQ(fooled, 0);
}

TEST(Schedule, LearnsThatARiseIsOnlyGarbage) {
  const Amount promoted = [](int64_t ms) { return ms % 600'000 * 500; };
  EXPECT_LE(Simulate(24 * kHour, 2000, Level, promoted).long_pauses, 10);
}

TEST(Schedule, FollowsALeakWhateverItCosts) {
  const Amount leaking = [](int64_t ms) { return Level(ms) + ms * 100; };
  EXPECT_GE(Simulate(120'000, 1000, leaking, None).at_ms.size(), 8);
}

TEST(Schedule, TakesOneJustBeforeTheHeapIsFull) {
  const Amount sudden = [](int64_t ms) {
    return Level(ms) + std::max<int64_t>(ms - kHour, 0) * kMebibyte / 10;
  };
  EXPECT_GT(sudden(Simulate(kHour + 9200, 20, sudden, None).at_ms.back()), 900 * kMebibyte);
}

// The times of the censuses of a level heap, where none can give up.
std::vector<int64_t> CensusesWith(int64_t length_ms, const Amount& pause_ms) {
  Schedule schedule(1024 * kMebibyte);
  std::vector<int64_t> at_ms;
  for (int64_t now = 0; now < length_ms; now += 50) {
    if (now % 500 == 0) schedule.NoteLevel(Level(now));
    if (schedule.Next({now, now}, false) == Turn::kNone) continue;
    at_ms.push_back(now);
    schedule.NoteCensus({now, now}, pause_ms(now), pause_ms(now), Level(now));
  }
  return at_ms;
}

TEST(Schedule, ResumesAfterTheMachineWasBusy) {
  const Amount busy = [](int64_t ms) { return ms > 5000 && ms < 15'000 ? 270 : 30; };
  EXPECT_GE(
      std::ranges::count_if(CensusesWith(60'000, busy), [](int64_t at) { return at > 15'000; }), 4);
}

TEST(Schedule, GoesOnAfterOneLongPauseThoughNoneWasQuick) {
  const Amount busy = [](int64_t ms) { return ms < 500 ? 210 : 120; };
  EXPECT_GT(CensusesWith(20'000, busy).back(), 15'000);
}

TEST(Schedule, RestsAYoungRunAfterTwoSlowPausesButNotAfterOne) {
  const auto slow_until = [](int64_t end) {
    return CensusesWith(1600, [&](int64_t ms) { return ms > 700 && ms < end ? 180 : 40; }).size();
  };
  EXPECT_EQ(slow_until(900), slow_until(0));
  EXPECT_LT(slow_until(1600), slow_until(0));
}

TEST(Schedule, StopsTryingWherePausesStayLong) {
  const Amount many_threads = [](int64_t ms) { return ms > 5000 ? 400 : 30; };
  EXPECT_LT(CensusesWith(kHour, many_threads).back(), 60'000);
  EXPECT_EQ(CensusesWith(kHour, [](int64_t) { return 400; }).size(), 2);
  EXPECT_EQ(CensusesWith(kHour, [](int64_t) { return 600; }).size(), 1);
}

TEST(Schedule, DoesNotHoldUpAnExit) {
  Schedule schedule(1024 * kMebibyte);
  schedule.NoteCensus({1000, 1000}, 20, 300, kMebibyte);
  EXPECT_EQ(schedule.AtExit(), Turn::kIfBrief);
  schedule.NoteCensus({9000, 9000}, 40, 4000, kMebibyte);
  EXPECT_EQ(schedule.AtExit(), Turn::kNone);
}

TEST(LeastMissed, LeavesPointsAllThroughAWeek) {
  std::vector<int64_t> kept;
  for (int64_t at = 60'000; at <= 168 * kHour; at += 60'000) {
    kept.push_back(at);
    if (kept.size() > 28) kept.erase(kept.begin() + static_cast<ptrdiff_t>(LeastMissed(kept)));
  }
  for (const double from : {0.25, 0.5, 0.75, 0.875, 0.9375}) {
    EXPECT_GE(std::ranges::count_if(kept, [&](int64_t at) { return at > from * 168 * kHour; }), 4)
        << from;
  }
  EXPECT_GE(std::ranges::count_if(kept, [](int64_t at) { return at < 84 * kHour; }), 4);
}

}  // namespace
}  // namespace weft::agent
