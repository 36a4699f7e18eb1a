#include "agent/ledger/ledger.h"

#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <deque>
#include <functional>
#include <thread>
#include <vector>

#include "agent/ledger/governor.h"

namespace weft::agent {
namespace {

constexpr int kBytes = 24;

// A ledger, with slots that stand in for the JVM's weak references.
struct Books {
  explicit Books(size_t budget = 0, uint64_t seed = 1)
      : ledger(budget, seed), lane(ledger.NewLane()) {}

  Tally& Open(const char* type, bool counted_by_records = false) {
    Tally& tally = tallies.emplace_back();
    tally.identity.type = type;
    tally.counted_by_records = counted_by_records;
    tally.instance_bytes = kBytes;
    tally.liveness = Liveness::kProbe;
    ledger.Open(tally);
    return tally;
  }

  void Follow(Tally& tally, bool stays, float weight = 1) {
    ledger.Add(lane,
               {&slots.emplace_back(stays ? 0x7000'0000 : 0), tally.account, kBytes / 8, weight});
  }

  // Does what a probe and its slow path do, for objects that come `nanos` apart.
  void Allocate(Tally& tally, int64_t count, int64_t nanos,
                const std::function<bool(int64_t)>& stays) {
    int level = 0;
    for (int64_t next = 0; next < count; next += 1 + lane.random.Gap(level)) {
      Follow(tally, stays(next), std::ldexp(1.0F, level));
      level = tally.throttle.Take(kRowRate, now + next * nanos);
      tally.RaiseWeight(std::ldexp(1.0F, level));
    }
    now += count * nanos;
    tally.count += count;
    tally.bytes += count * kBytes;
  }

  Capture Read() {
    Capture capture;
    ledger.Fill(capture, 0);
    return capture;
  }

  std::deque<Tally> tallies;
  std::deque<uintptr_t> slots;
  Ledger ledger;
  Lane& lane;
  int64_t now = 1;
};

// The samples taken in `seconds` of a row that makes objects at a steady pace.
int SamplesIn(Throttle& throttle, int64_t& now, int seconds, int64_t objects_a_second,
              int crowding = 0) {
  constexpr int64_t kSecond = 1'000'000'000;
  int samples = 0;
  for (const int64_t end = now + seconds * kSecond; now < end; ++samples) {
    now += (kSecond << throttle.Take(kRowRate, now, 0, crowding)) / objects_a_second;
  }
  return samples;
}

TEST(Throttle, SamplesAnOldBusyRowLessAndAQuietOneWholeAtAnyAge) {
  Throttle throttle;
  int64_t now = 1;
  SamplesIn(throttle, now, 10, 100'000);
  EXPECT_NEAR(SamplesIn(throttle, now, 4, 100'000), 4 * 250, 250);
  SamplesIn(throttle, now, 100, 100'000);
  EXPECT_NEAR(SamplesIn(throttle, now, 80, 100'000), 80 * 250 / 8.0, 250);
  SamplesIn(throttle, now, 200, 200);
  EXPECT_EQ(SamplesIn(throttle, now, 10, 200), 10 * 200);
}

TEST(Ledger, ShowsNothingThatWasMadeWhileItWasFrozenUntilTheNextReading) {
  Books books;
  Tally& tally = books.Open("Item");
  books.Allocate(tally, 100, 1'000'000'000, [](int64_t) { return true; });
  books.ledger.Freeze();
  books.slots[0] = 0;
  books.Allocate(tally, 300, 1'000'000'000, [](int64_t) { return true; });
  const Row frozen = books.Read().rows.at(0);
  EXPECT_EQ(frozen.allocated, 100);
  EXPECT_EQ(frozen.live, 99);
  const Row later = books.Read().rows.at(0);
  EXPECT_EQ(later.allocated, 400);
  EXPECT_EQ(later.live, 399);
}

TEST(Ledger, BooksBirthsAndDeathsByGeneration) {
  Books books;
  Tally& tally = books.Open("Item", true);
  for (int i = 0; i < 1000; ++i) books.Follow(tally, i < 300);
  books.ledger.Sweep(1, 10);
  for (int i = 0; i < 100; ++i) books.slots[i] = 0;
  for (int i = 0; i < 50; ++i) books.Follow(tally, true);
  books.ledger.Sweep(2, 20);

  const Row row = books.Read().rows.at(0);
  EXPECT_FALSE(row.estimated);
  EXPECT_EQ(std::tuple(row.allocated, row.freed, row.live, row.live_bytes),
            std::tuple(1050, 800, 250, 250 * kBytes));
  ASSERT_EQ(row.generations.size(), 2);
  const auto counts = [&](int i) {
    return std::tuple(row.generations[i].allocated, row.generations[i].freed,
                      row.generations[i].survivors);
  };
  EXPECT_EQ(counts(0), std::tuple(1000, 700, 200));
  EXPECT_EQ(counts(1), std::tuple(50, 100, 50));
  std::array<Handle, 2000> released;
  EXPECT_EQ(books.ledger.TakeReleased(released).size(), 800);
}

TEST(Ledger, LosesNoRecordToASweepOnAnotherThread) {
  Books books;
  Tally& tally = books.Open("Item", true);
  uintptr_t cleared = 0;
  std::array<std::thread, 4> threads;
  for (std::thread& thread : threads) {
    thread = std::thread([&, &lane = books.ledger.NewLane()] {
      for (int n = 0; n < 50'001; ++n) books.ledger.Add(lane, {&cleared, tally.account, 3});
    });
  }
  for (int generation = 1; generation < 200; ++generation) books.ledger.Sweep(generation, 0);
  for (std::thread& thread : threads) thread.join();
  EXPECT_EQ(books.Read().rows.at(0).freed, 4 * 50'001);
}

TEST(Ledger, MergesOldGenerationsWithoutLosingAnObject) {
  Books books;
  Tally& tally = books.Open("Item", true);
  for (int generation = 1; generation <= 100'000; ++generation) {
    books.Follow(tally, generation % 1000 == 0);
    books.ledger.Sweep(generation, generation);
  }
  const Capture capture = books.Read();
  EXPECT_LE(capture.generations.size(), Timeline::kMostSpans);
  int64_t next = 0;
  for (const GenerationSpan& span : capture.generations)
    EXPECT_EQ(span.first, std::exchange(next, span.last + 1));
  EXPECT_EQ(next, 100'001);
  int64_t allocated = 0;
  int64_t survivors = 0;
  for (const GenerationCounts& counts : capture.rows.at(0).generations) {
    allocated += counts.allocated;
    survivors += counts.survivors;
  }
  EXPECT_EQ(allocated, 100'000);
  EXPECT_EQ(survivors, 100);
}

TEST(Adaptive, FollowsEveryObjectOfAQuietRow) {
  Books books(kAdaptiveBudget);
  books.Allocate(books.Open("Slow"), 20'000, 5'000'000, [](int64_t i) { return i % 7 == 0; });
  const Row row = books.Read().rows.at(0);
  EXPECT_FALSE(row.estimated);
  EXPECT_EQ(row.live, 2858);
}

TEST(Adaptive, ThinsTheLargestRowsToStayInBudget) {
  Books books(3000);
  Tally& small = books.Open("A", true);
  Tally& large = books.Open("B", true);
  for (int i = 0; i < 100'000; ++i) books.Follow(i % 200 == 0 ? small : large, true);
  const Capture capture = books.Read();
  EXPECT_FALSE(capture.rows.at(0).estimated);
  EXPECT_EQ(capture.rows.at(0).live, 500);
  EXPECT_TRUE(capture.rows.at(1).estimated);
  std::vector<Handle> released(100'000);
  EXPECT_GE(books.ledger.TakeReleased(released).size(), 100'000 - 3000);
}

struct Leak {
  const char* name;
  int64_t every;  // One object in this many stays,
  int64_t from;   // from this one on.
  size_t budget = kAdaptiveBudget;
};

class Bounds : public testing::TestWithParam<Leak> {};

TEST_P(Bounds, HoldNinetyNineTimesInAHundredAroundAnUnbiasedEstimate) {
  constexpr int64_t kObjects = 1 << 21;
  constexpr int kRuns = 200;
  const Leak leak = GetParam();
  const int64_t truth = (kObjects - leak.from + leak.every - 1) / leak.every;
  int misses = 0;
  double sum = 0;
  double squares = 0;
  for (int seed = 0; seed < kRuns; ++seed) {
    Books books(leak.budget, seed);
    books.Allocate(books.Open("Busy"), kObjects, 100,
                   [&](int64_t i) { return i >= leak.from && (i - leak.from) % leak.every == 0; });
    const Row row = books.Read().rows.at(0);
    ASSERT_TRUE(row.estimated);
    ASSERT_EQ(row.allocated, kObjects);
    ASSERT_LT(row.live_error, kObjects / 8) << "a bound this wide says nothing";
    const auto deviation = static_cast<double>(row.live - truth);
    misses += std::abs(deviation) > static_cast<double>(row.live_error) ? 1 : 0;
    sum += deviation;
    squares += deviation * deviation;
  }
  EXPECT_LE(misses, 5);
  EXPECT_LE(std::abs(sum), 4 * std::sqrt(squares)) << "mean deviation " << sum / kRuns;
}

INSTANTIATE_TEST_SUITE_P(Adaptive, Bounds,
                         testing::Values(Leak{"All", 1, 0}, Leak{"EveryOther", 2, 0},
                                         Leak{"InStepWithTheSampling", 1024, 0},
                                         Leak{"Rare", 100'000, 0}, Leak{"Late", 16, 1'900'000},
                                         Leak{"Thinned", 3, 0, 2000}),
                         [](const auto& info) { return info.param.name; });

TEST(Adaptive, RestartsTheCountdownOfARowThatHasGoneQuiet) {
  Books books(kAdaptiveBudget);
  Tally& tally = books.Open("Once busy");
  ASSERT_TRUE(books.ledger.AssignCell(tally));
  books.Allocate(tally, 1 << 24, 10, [](int64_t) { return false; });
  Cell& cell = books.lane.cells[tally.cell];
  const int level = tally.throttle.Level(kRowRate, books.now);
  ASSERT_GT(level, 8);
  cell.CountDown(5000, level);
  books.ledger.CoolDown(books.now);
  EXPECT_EQ(cell.Level(), level);
  books.ledger.CoolDown(books.now + 60'000'000'000);
  EXPECT_EQ(cell.countdown, 0);
}

TEST(Throttle, CrowdingThinsABusyRowAndLeavesAQuietOneWhole) {
  Throttle busy;
  Throttle quiet;
  int64_t now = 1;
  SamplesIn(busy, now, 4, 100'000, 3);
  EXPECT_NEAR(SamplesIn(busy, now, 8, 100'000, 3), 8 * 250 / 8.0, 40);
  EXPECT_EQ(SamplesIn(quiet, now, 100, 200, 3), 100 * 200);
}

TEST(Governor, SlowsItsClockAndSpacesSavesOnlyWhileNothingGrows) {
  Governor governor;
  const int64_t start = governor.PacedNanos(1000);
  EXPECT_EQ(governor.PacedNanos(2600) - start, 1600);
  EXPECT_EQ(governor.SavingGapMillis(40, 600'000), 2000);
  governor.NoteHeap(false);
  EXPECT_EQ(governor.PacedNanos(4200) - start, 1700);
  EXPECT_EQ(governor.PacedNanos(4100) - start, 1700);
  EXPECT_EQ(governor.SavingGapMillis(40, 600'000), 32'000);
  EXPECT_EQ(governor.SavingGapMillis(40, 9000), 3000);
  governor.NoteResources(true);
  EXPECT_EQ(governor.SavingGapMillis(40, 600'000), 2000);
}

TEST(Throttle, UnderPressureFewerSamplesAreFree) {
  const auto free_samples = [](int pressure) {
    Throttle throttle;
    int samples = 1;
    while (throttle.Take(kRowRate, 1, pressure) == 0) ++samples;
    return samples;
  };
  EXPECT_EQ(free_samples(0), 2048);
  EXPECT_EQ(free_samples(8), 8);
}

TEST(CellBlocks, ThousandsOfThreadsShareAndBusyOnesGetTheirOwnWhileThereIsRoom) {
  CellBlocks blocks(2);
  int sharing = 0;
  for (int thread = 0; thread < 2000; ++thread) sharing += blocks.ForNewThread().shared ? 1 : 0;
  EXPECT_EQ(sharing, 2000 - 32);
  EXPECT_EQ(blocks.all().size(), 32 + 2);
  while (blocks.ForBusyThread(20'000)) continue;
  EXPECT_EQ(blocks.all().size(), (20 << 20) / (20'000 * sizeof(Cell)));
  EXPECT_FALSE(blocks.ForBusyThread(100).value().shared);
}

}  // namespace
}  // namespace weft::agent
