#ifndef WEFT_REPORT_GROWTH_GROWTH_H_
#define WEFT_REPORT_GROWTH_GROWTH_H_

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "capture/capture.h"

// Tells rows that keep growing from those that filled up once, turn over or come in batches, by
// when the objects that survive a full collection were born.
namespace weft {

// The run is cut into this many equal parts.
inline constexpr int kCohorts = 20;

// A row's live objects that were born in one part.
struct Cohort {
  double objects = 0;
  double bytes = 0;
  int64_t samples = 0;  // The followed objects that stand for them.
  double variance = 0;  // Of `objects`, from sampling.
};

// An object much larger than any that the row had made before.
struct SizeStep {
  double at = 0;  // From 0, the start of the run, to 1.
  double bytes = 0;
};

// What a row held after a collection: its live objects, and any garbage in the old generation.
struct Level {
  double at = 0;
  double bytes = 0;
};

struct RowHistory {
  uint32_t number = 0;  // The caller's own.
  const Row* identity = nullptr;
  double died_old = 0;  // Objects that were freed after they had survived two collections.
  std::array<Cohort, kCohorts> cohorts;
  double largest_live_bytes = 0;
  std::vector<SizeStep> size_steps;
  std::vector<Level> levels;  // Ascending, at most one in a part, and without the last collection.
};

// The parts from `first` up to `end`, as one.
Cohort Sum(const RowHistory& row, int first, int end);

struct RunHistory {
  // Without idle time and warm-up.
  int64_t settled_ms = 0;
  int64_t settled_collections = 0;
  std::array<int64_t, kCohorts> collections_since{};  // The start of each part.
  std::vector<RowHistory> rows;
  bool out_of_memory = false;  // The heap has just run out.
};

struct Growth {
  uint32_t number = 0;
  bool buffer = false;
  double bytes_per_run = 0;  // At its steady pace.
  // The parts whose survivors are surest to be the leak's.
  int first_cohort = 0;
  int end_cohort = kCohorts;
};

// As `LeakSearch::not_judged`; empty if the run is long enough.
std::string WhyTooShort(const RunHistory& run);

// The fastest first.
std::vector<Growth> FindGrowth(const RunHistory& run);

}  // namespace weft

#endif  // WEFT_REPORT_GROWTH_GROWTH_H_
