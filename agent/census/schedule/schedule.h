#ifndef WEFT_AGENT_CENSUS_SCHEDULE_SCHEDULE_H_
#define WEFT_AGENT_CENSUS_SCHEDULE_SCHEDULE_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "capture/heap_series.h"

namespace weft::agent {

// Says when a census is worth its cost.
//
// Censuses are spaced by a share of the work done so far, so that any run has a dozen in its later
// part, however long it is. Where one would stop the program for long, they wait until the memory
// that collections leave rises steadily, and go on only while the heap does grow. A busy machine
// also makes pauses long, so a heap that was once quick to count is tried again now and then.
class Schedule {
 public:
  static constexpr int64_t kBriefPauseMillis = 200;
  // A service that is told to stop has only seconds before it is killed.
  static constexpr int64_t kLongestAtExitMillis = 1500;

  enum class Turn : uint8_t {
    kNone,
    kIfBrief,  // Give up before `kBriefPauseMillis`.
    kInFull,   // However long it takes.
  };

  explicit Schedule(int64_t most_bytes) : most_bytes_(most_bytes) {}

  // What a collection has just left in use.
  void NoteLevel(int64_t bytes);
  // Ask often. `growth` is whether the governor sees any.
  Turn Next(const Progress& now, bool growth);
  // For the census before the program's shutdown hooks.
  Turn AtExit() const;

  // `now` is after it. `live_bytes` is empty if it failed or gave up, and one that gave up
  // counts as a pause that is not brief.
  void NoteCensus(const Progress& now, int64_t pause_ms, int64_t cost_ms,
                  std::optional<int64_t> live_bytes);

  bool waits_for_rise() const { return dear_ && !following_; }
  std::optional<int64_t> level() const { return level_ > 0 ? std::optional(level_) : std::nullopt; }
  const std::vector<HeapLevel>& levels() const { return levels_; }

 private:
  bool KeepsRising() const;
  bool MayBeBriefAgain() const;
  void CloseLevel(const Progress& now);
  bool IsUnderPressure(const Progress& now) const;
  int64_t Rest() const;
  int64_t Gap(int64_t work_ms, bool growth) const;

  const int64_t most_bytes_;
  Progress last_;  // When the last attempt ended.
  int64_t pause_ms_ = 0;
  int64_t pause_before_ms_ = 0;
  int64_t cost_ms_ = 0;  // With what was done outside the pause.
  int64_t total_cost_ms_ = 0;
  int attempts_ = 0;
  std::optional<int64_t> live_bytes_;
  bool collected_ = false;  // Since then.

  int64_t level_ = 0;
  std::optional<int64_t> floor_;  // Since the last of `levels_`.
  std::vector<HeapLevel> levels_;
  int64_t pressure_level_ = 0;  // At the last census.

  int long_pauses_ = 0;                 // In a row.
  std::optional<int64_t> brief_level_;  // At the last census whose pause was well within brief.
  bool dear_ = false;
  int64_t dear_level_ = 0;
  bool following_ = false;       // A rise, with censuses in full.
  int64_t disproved_level_ = 0;  // The last that a census showed to be garbage.
  int64_t least_rise_ = 256 << 10;
};

// The position of the point that a series misses least, given each point's work clock. The gaps
// that are left grow with their age. It is never the first, or one of the last three.
size_t LeastMissed(const std::vector<int64_t>& work_ms);

}  // namespace weft::agent

#endif  // WEFT_AGENT_CENSUS_SCHEDULE_SCHEDULE_H_
