#ifndef WEFT_VERDICT_SERIES_HISTORY_H_
#define WEFT_VERDICT_SERIES_HISTORY_H_

#include <cstdint>
#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "capture/heap_series.h"
#include "verdict/series/ownership.h"

namespace weft::verdict {

// The reason of a census between rounds of a scenario. Their clock gives each run a minute.
inline constexpr char kRound[] = "round";
inline constexpr int64_t kMillisPerRun = 60'000;

// Names one structure in every census: its path from the last static field or field of the
// application's. How a server comes to reach that object may change from one census to the next.
using Key = uint32_t;

// One structure at one census. All is 0 if the census does not have it.
struct Reading {
  size_t snapshot = 0;
  Progress at;
  double structures = 0;
  double entries = 0;
  double slots = 0;
  double doomed = 0;
  double own_bytes = 0;
  double bytes = 0;
};

using Readings = std::vector<Reading>;

class History {
 public:
  History(std::span<const Snapshot> snapshots, const Ownership& ownership);

  std::span<const Snapshot> snapshots() const { return snapshots_; }
  // Dumps are few, and are taken whenever someone likes.
  bool IsOfDumps() const { return snapshots_.front().reason == kHeapDump; }
  bool IsOfRounds() const { return snapshots_.front().reason == kRound; }
  Key KeyOf(size_t snapshot, int64_t node) const { return keys_[snapshot][node]; }
  Reading At(Key key, size_t snapshot) const;
  // Up to and with the snapshot `last`. A census that alone lacks the structure is left out: its
  // objects were reached another way that time.
  Readings Of(Key key, size_t last) const;

 private:
  std::span<const Snapshot> snapshots_;
  std::vector<std::vector<Key>> keys_;
  std::vector<absl::flat_hash_map<Key, Reading>> readings_;
};

}  // namespace weft::verdict

#endif  // WEFT_VERDICT_SERIES_HISTORY_H_
