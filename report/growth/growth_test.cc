#include "report/growth/growth.h"

#include <gtest/gtest.h>

#include <cmath>
#include <functional>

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

TEST(Growth, IsFoundInABufferUntilItsNextStepIsOverdue) {
  EXPECT_TRUE(BufferGrows("byte[]", 2, 0.55));
  EXPECT_FALSE(BufferGrows("byte[]", 2, 0.3));
  EXPECT_TRUE(BufferGrows("java.lang.Object[]", 1.5, 0.7));
  EXPECT_FALSE(BufferGrows("java.lang.Object[]", 1.5, 0.5));
}

TEST(Growth, NeedsCollectionsOrTime) {
  EXPECT_NE(WhyTooShort({2900, 5}), "");
  EXPECT_EQ(WhyTooShort({100, 6}), "");
  EXPECT_EQ(WhyTooShort({3000, 0}), "");
}

}  // namespace
}  // namespace weft
