#include "agent/resources/samples/acquisitions.h"

#include <gmock/gmock.h>

#include <cmath>

namespace weft::agent {
namespace {

Acquisition Block(uint64_t address, int64_t bytes, int channel = kBlocks) {
  return {.channel = channel, .value = address, .keyed = true, .amount = bytes};
}

double Held(Acquisitions& table) {
  double bytes = 0;
  for (const Acquisition& each : table.All())
    bytes += each.weight * static_cast<double>(each.amount);
  return bytes;
}

TEST(Acquisitions, AReleaseNamesOnlyItsOwnKindOfKey) {
  Acquisitions table(kFirstEntry);
  table.Add(Block(64, 10, kUnsafeBlocks));
  table.Add(Block(64, 1, kOpenings));
  ASSERT_TRUE(gate.MayHave(KeyOf(kBlocks, 64)));
  table.Release(KeyOf(kBlocks, 64));
  EXPECT_FALSE(gate.MayHave(KeyOf(kBlocks, 64)));
  EXPECT_EQ(Held(table), 1);
  table.CloseAll();
  EXPECT_FALSE(gate.MayHave(KeyOf(kOpenings, 64)));
  EXPECT_EQ(table.Add(Block(64, 10)), 0);
}

TEST(Acquisitions, ThinningKeepsTheSumAndTheLargeOnes) {
  Acquisitions table(kFirstEntry);
  table.Open();
  table.Add(Block(1, 1 << 20));
  double bytes = 1 << 20;
  for (int i = 0; i < 3 * Acquisitions::kMostPerChannel; ++i) {
    table.Add(Block(16 * i, 100 + i % 900));
    bytes += 100 + i % 900;
  }
  EXPECT_LE(table.size(), Acquisitions::kMostPerChannel);
  EXPECT_NEAR(Held(table), bytes, bytes * 0.03);
  EXPECT_LT(gate.rates[kBlocks], 0.01);
  const double before = Held(table);
  table.Release(KeyOf(kBlocks, 1));
  EXPECT_NEAR(before - Held(table), 1 << 20, 1);
  table.CloseAll();
}

// The share of the last minute of two that goes on samples of 5 µs.
double ShareSpent(int per_second, bool rising) {
  constexpr int64_t kTick = 100'000'000;
  Pace pace;
  Random random(1);
  double spent = 0;
  for (int tick = 0; tick < 1200; ++tick) {
    for (int i = 0; i < per_second / 10; ++i) {
      if (random.Fraction() >= -std::expm1(-1000 * pace.rate())) continue;
      pace.Spend(5000, 1000);
      spent += tick < 600 ? 0 : 5000;
    }
    pace.Pass(kTick, 0, rising ? std::pow(1.01, tick) : 1);
  }
  return spent / (600 * kTick);
}

TEST(Pace, TakesAllUntilThatIsTooDear) {
  EXPECT_DOUBLE_EQ(ShareSpent(100, false), 0.0005);
  EXPECT_THAT(ShareSpent(50'000, false), testing::AllOf(testing::Gt(0.0003), testing::Lt(0.0013)));
}

TEST(Pace, SpendsMoreOnWhatKeepsRising) {
  EXPECT_NEAR(ShareSpent(4000, true), 0.02, 0.001);
  EXPECT_THAT(ShareSpent(50'000, true), testing::AllOf(testing::Gt(0.015), testing::Lt(0.06)));
}

}  // namespace
}  // namespace weft::agent
