#include "report/growth/growth.h"

#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <random>

namespace weft {
namespace {

// A run of 100 collections whose one row has `born(t)` survivors in the part that starts at t.
RunHistory RunOf(const Row& identity, const std::function<double(double)>& born,
                 double died_old = 0) {
  RunHistory run{10'000, 100};
  RowHistory& row = run.rows.emplace_back(RowHistory{7, &identity, died_old});
  for (int i = 0; i < kCohorts; ++i) {
    const double objects = std::round(born(static_cast<double>(i) / kCohorts));
    row.cohorts[i] = {objects, objects * 16, static_cast<int64_t>(objects)};
    run.collections_since[i] = 100 - 5 * i;
  }
  return run;
}

bool Grows(const std::function<double(double)>& born, double died_old = 0) {
  return !FindGrowth(RunOf({.type = "a.Item"}, born, died_old)).empty();
}

bool BufferGrows(const char* type, double factor, double last_at) {
  const Row identity{.type = type};
  RunHistory run = RunOf(identity, [](double) { return 0; });
  for (int back = 3; back >= 0; --back) {
    run.rows[0].size_steps.push_back(
        {last_at / std::pow(factor, back), 1e6 / std::pow(factor, back)});
  }
  run.rows[0].largest_live_bytes = 1e6;
  return !FindGrowth(run).empty();
}

// How a row was followed: every object in the first `exact_parts`, and then one in `weight`.
struct Sampling {
  double survivors;
  int exact_parts;
  double weight;
};

// The share of 1,000 random runs that raise an alarm, if survivors are born at a pace that changes
// by e to the power `slope` over the run.
double ShareFound(double slope, Sampling sampling, double died_old = 0) {
  const Row identity{.type = "a.Item"};
  std::mt19937 random(1);
  double sum = 0;
  for (int i = 0; i < kCohorts; ++i) sum += std::exp(slope * i / kCohorts);
  int found = 0;
  for (int trial = 0; trial < 1000; ++trial) {
    RunHistory run = RunOf(
        identity, [](double) { return 0; }, died_old);
    for (int i = 0; i < kCohorts; ++i) {
      const double weight = i < sampling.exact_parts ? 1 : sampling.weight;
      const double born = sampling.survivors * std::exp(slope * i / kCohorts) / sum;
      const int samples = std::poisson_distribution(born / weight)(random);
      const double objects = samples * weight;
      run.rows[0].cohorts[i] = {objects, objects * 16, samples, objects * (weight - 1)};
    }
    found += std::ssize(FindGrowth(run));
  }
  return found / 1000.0;
}

TEST(Growth, IsSeldomFoundByChanceInACacheThatFillsOrEvicts) {
  for (const Sampling sampling : {Sampling{50, 0, 1},
                                  {670, 12, 64},
                                  {670, 12, 16},
                                  {670, 6, 64},
                                  {670, 1, 64},
                                  {2000, 0, 100},
                                  {10'000, 0, 100}}) {
    SCOPED_TRACE(testing::Message()
                 << sampling.survivors << " " << sampling.exact_parts << " " << sampling.weight);
    EXPECT_LE(ShareFound(-5, sampling), 0.005);
    EXPECT_LE(ShareFound(5, sampling, 4 * sampling.survivors), 0.03);
  }
}

TEST(Growth, IsMostlyFoundInALeakOfWhichTwentyObjectsAreFollowed) {
  EXPECT_GE(ShareFound(0, {20, 0, 1}), 0.9);
  EXPECT_GE(ShareFound(0, {2000, 0, 100}), 0.8);
  EXPECT_GE(ShareFound(0, {2000, 0, 100}, 1e6), 0.8);
  EXPECT_GE(ShareFound(0, {10'000, 0, 100}, 1e6), 0.99);
}

TEST(Growth, MeasuresTheSteadyPartAlone) {
  const std::vector<Growth> found =
      FindGrowth(RunOf({.type = "a.Item"}, [](double t) { return t == 0 || t > 0.9 ? 5000 : 10; }));
  ASSERT_EQ(found.size(), 1);
  EXPECT_EQ(found[0].number, 7);
  EXPECT_DOUBLE_EQ(found[0].bytes_per_run, 10 * 16 * kCohorts);
}

TEST(Growth, IsFoundInLeaksOfEveryPace) {
  EXPECT_TRUE(Grows([](double) { return 1; })) << "slow";
  EXPECT_TRUE(Grows([](double t) { return 1000 / std::sqrt(t + 0.05); })) << "slowing its program";
  EXPECT_TRUE(Grows([](double t) { return std::lround(t * kCohorts) % 5 == 0 ? 500 : 0; }))
      << "bursts";
  EXPECT_TRUE(Grows([](double t) { return t >= 0.6 ? 100 : 0; })) << "late";
  EXPECT_TRUE(Grows([](double) { return 100; }, 1e6)) << "beside objects that die old";
}

TEST(Growth, IsNotFoundInWhatIsBounded) {
  EXPECT_FALSE(Grows([](double t) { return t < 0.7 ? 1000 : 0; })) << "long warm-up";
  EXPECT_FALSE(Grows([](double t) { return 1e4 * std::exp(-3 * t); }))
      << "cache that is filling up";
  EXPECT_FALSE(Grows([](double t) { return t >= 0.6 ? 100 : 0; }, 1200)) << "keeps the newest";
  EXPECT_FALSE(Grows([](double t) { return 1e4 * std::exp(3 * (t - 1)); }, 2e5))
      << "evicts at random";
  EXPECT_FALSE(Grows([](double t) { return t > 0.9 ? 1000 : 4; }, 1e5)) << "a few hot entries";
  EXPECT_FALSE(Grows([](double t) { return t < 0.1 || t > 0.9 ? 1000 : 0; })) << "pool and batch";
}

TEST(Growth, IsNotFoundInAFewSamplesOfARowThatFilledFastAtFirst) {
  const Row identity{.type = "a.Item"};
  RunHistory run = RunOf(identity, [](double) { return 0; });
  for (const int part : {3, 4, 6, 9, 11, 16}) run.rows[0].cohorts[part] = {80, 1280, 1};
  EXPECT_EQ(FindGrowth(run).size(), 1);
  run.rows[0].cohorts[0] = {250, 4000, 250};
  EXPECT_EQ(FindGrowth(run).size(), 0);
}

// With what the row held after three collections, as a share of what is live at the end.
bool GrowsHolding(const std::function<double(double)>& born,
                  const std::function<double(double)>& held, double died_old = 0) {
  const Row identity{.type = "a.Item"};
  RunHistory run = RunOf(identity, born, died_old);
  run.collections_since.fill(3);
  for (const double at : {0.25, 0.5, 0.75}) {
    run.rows[0].levels.push_back({at, held(at) * Sum(run.rows[0], 0, kCohorts).bytes});
  }
  return !FindGrowth(run).empty();
}

TEST(Growth, IsToldFromTurnoverByWhatEachCollectionLeft) {
  const auto even = [](double) { return 100; };
  EXPECT_TRUE(GrowsHolding(even, [](double t) { return t; })) << "leak";
  EXPECT_TRUE(GrowsHolding(even, [](double t) { return 9 * t; })) << "leak beside garbage";
  EXPECT_FALSE(GrowsHolding(even, [](double) { return 1; })) << "the best thousand";

  const auto newest = [](double t) { return t >= 0.6 ? 100 : 0; };
  EXPECT_TRUE(GrowsHolding(
      newest, [](double t) { return t; }, 1200))
      << "backlog";
  EXPECT_TRUE(GrowsHolding(newest, [](double t) { return std::max(t - 0.6, 0.0) / 0.4; }))
      << "late";
  EXPECT_FALSE(GrowsHolding(newest, [](double t) { return std::min(t / 0.4, 1.0); })) << "cache";
  EXPECT_FALSE(GrowsHolding(newest, [](double t) { return t / 0.4; })) << "cache beside garbage";
}

TEST(Growth, IsFoundInAStringThatIsRebuiltThroughLargerOnes) {
  const Row identity{.type = "byte[]"};
  RunHistory run = RunOf(identity, [](double) { return 0; });
  RowHistory& row = run.rows[0];
  row.size_steps = {{0.6, 12e5}, {0.75, 15e5}, {0.95, 19e5}};
  row.largest_live_bytes = 1e6;
  EXPECT_EQ(FindGrowth(run).size(), 0) << "an old one is not what is being rebuilt";
  row.cohorts.back() = {1, 1e6, 1};
  EXPECT_EQ(FindGrowth(run).size(), 1);
}

TEST(Growth, IsFoundInABufferUntilItsNextStepIsOverdue) {
  EXPECT_TRUE(BufferGrows("byte[]", 2, 0.55));
  EXPECT_FALSE(BufferGrows("byte[]", 2, 0.3));
  EXPECT_TRUE(BufferGrows("java.lang.Object[]", 1.5, 0.7));
  EXPECT_FALSE(BufferGrows("java.lang.Object[]", 1.5, 0.5));
}

TEST(Growth, IsNotFoundInTheMomentAfterTheLastCollections) {
  const Row identity{.type = "a.Item"};
  RunHistory run = RunOf(identity, [](double) { return 5; });
  run.settled_ms = 200;
  EXPECT_EQ(FindGrowth(run).size(), 1);
  std::fill(run.collections_since.begin() + 3, run.collections_since.end(), 1);
  EXPECT_EQ(FindGrowth(run).size(), 0);

  run = RunOf(identity, [](double t) { return t >= 0.6 ? 5 : 0; });
  run.settled_ms = 200;
  EXPECT_EQ(FindGrowth(run).size(), 1);
  std::fill(run.collections_since.begin() + 13, run.collections_since.end(), 1);
  EXPECT_EQ(FindGrowth(run).size(), 0);
}

TEST(Growth, NeedsCollectionsOrTime) {
  EXPECT_NE(WhyTooShort({2900, 5}), "");
  EXPECT_EQ(WhyTooShort({100, 6}), "");
  EXPECT_EQ(WhyTooShort({3000, 0}), "");
}

}  // namespace
}  // namespace weft
