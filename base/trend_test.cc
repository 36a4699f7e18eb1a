#include "base/trend.h"

#include <gmock/gmock.h>

#include <cmath>
#include <functional>
#include <random>
#include <vector>

namespace weft {
namespace {

using enum Course;
using Curve = std::function<double(double)>;

// From 0 to 1, as the agent spaces censuses in a run of some seconds.
std::vector<double> Clock(double stretch = 1) {
  std::vector<double> clock;
  clock.push_back(0.025 * stretch);
  while (clock.back() < 1)
    clock.push_back(std::min(clock.back() + std::max(0.025, clock.back() / 6), 1.0));
  return clock;
}

std::vector<double> Amounts(const std::vector<double>& clock, const Curve& curve) {
  std::vector<double> amounts;
  for (const double at : clock) amounts.push_back(curve(at));
  return amounts;
}

// Of 200 runs, each with its censuses at other moments.
int Times(Course course, const Curve& curve) {
  int times = 0;
  for (int run = 0; run < 200; ++run) {
    const std::vector<double> clock = Clock(1 + run / 100.0);
    times += TrendOf(clock, Amounts(clock, curve)).course == course ? 1 : 0;
  }
  return times;
}

TEST(Trend, IsSteadyForEachShapeOfLeak) {
  EXPECT_EQ(Times(kSteady, [](double t) { return t; }), 200);
  EXPECT_EQ(Times(kSteady, [](double t) { return 1000 + t; }), 200) << "on top of a bulk load";
  EXPECT_EQ(Times(kSteady, [](double t) { return t * t; }), 200) << "under a rising load";
  EXPECT_EQ(Times(kSteady, [](double t) { return std::max(t - 0.5, 0.0); }), 200) << "begun late";
  EXPECT_EQ(Times(kSteady, [](double t) { return std::floor(t * 10.5); }), 200) << "in lumps";
  EXPECT_EQ(Times(kSteady, [](double t) { return std::min(t, 0.35) * 100 + t; }), 200)
      << "after a long load";
}

TEST(Trend, IsNeverSteadyForWhatLevelsOff) {
  for (const double full_at : {0.1, 0.3, 0.5, 0.7, 0.8}) {
    EXPECT_EQ(Times(kSteady, [&](double t) { return std::min(t, full_at); }), 0) << full_at;
  }
  for (const double pace : {1.0, 2.0, 5.0, 20.0}) {
    EXPECT_EQ(Times(kSteady, [&](double t) { return 1 - std::exp(-pace * t); }), 0) << pace;
  }
  EXPECT_EQ(Times(kFading, [](double t) { return std::log(1 + 1000 * t); }), 200);
  for (const double batches : {1.5, 2.9, 7.0, 100.3}) {
    EXPECT_EQ(Times(kSteady, [&](double t) { return std::fmod(t * batches, 1); }), 0) << batches;
  }
  EXPECT_EQ(Times(kLevel, [](double t) { return t > 0.9 ? 5 : 1; }), 200);
}

TEST(Trend, IsSeldomFooledByNoise) {
  std::mt19937 random(1);
  std::normal_distribution<double> noise;
  int fooled = 0;
  for (int i = 0; i < 100; ++i) fooled += Times(kSteady, [&](double) { return noise(random); });
  EXPECT_LE(fooled, 2) << "of 20,000";
  EXPECT_GE(Times(kSteady, [&](double t) { return t + noise(random) / 100; }), 199);
}

TEST(Trend, SeesThatALongRunHasJustStoppedGrowing) {
  std::vector<double> clock;
  for (int i = 1; i <= 50; ++i) clock.push_back(i / 50.0);
  EXPECT_EQ(TrendOf(clock, Amounts(clock, [](double t) { return std::min(t, 0.92); })).course,
            kLevel);
  const Trend late = TrendOf(clock, Amounts(clock, [](double t) { return std::max(t, 0.87); }));
  EXPECT_EQ(late.course, kSteady);
  EXPECT_NEAR(clock[late.from], 0.875, 0.02);
}

TEST(Trend, SeesALeakUnderBatchesThatComeAndGo) {
  const auto beside = [](double batch) {
    return [=](double t) { return t + std::fmod(t * 17, 1) * batch; };
  };
  EXPECT_GE(Times(kSteady, beside(0.125)), 190);
  EXPECT_GE(Times(kSteady, beside(0.3)) + Times(kUneven, beside(0.3)), 130);
  EXPECT_GT(Times(kUneven, beside(0.3)), 0);
}

TEST(Trend, NeedsFourPointsAndAClockThatMoves) {
  EXPECT_EQ(TrendOf(std::vector<double>{1, 2, 3}, std::vector<double>{1, 2, 3}).course, kLevel);
  EXPECT_EQ(TrendOf(std::vector<double>{0, 0, 0, 0, 0}, std::vector<double>{1, 2, 3, 4, 5}).course,
            kLevel);
}

TEST(GrowsInSteps, HoldsUntilTheNextDoublingIsOverdue) {
  const std::vector<double> clock = Clock();
  for (const double phase : {1.0, 1.3, 1.6, 1.9}) {
    const auto doubling = [&](double t) { return std::exp2(std::ceil(std::log2(t * phase))); };
    EXPECT_TRUE(GrowsInSteps(clock, Amounts(clock, doubling))) << phase;
    EXPECT_FALSE(
        GrowsInSteps(clock, Amounts(clock, [&](double t) { return doubling(std::min(t, 0.3)); })));
  }
}

}  // namespace
}  // namespace weft
