#ifndef WEFT_AGENT_CENSUS_SCHEDULE_GROWTH_WATCH_H_
#define WEFT_AGENT_CENSUS_SCHEDULE_GROWTH_WATCH_H_

#include <cstdint>

#include "absl/container/flat_hash_map.h"
#include "heap/census.h"

namespace weft::agent {

// Tells the governor whether any path of the heap keeps reaching new heights. It is no verdict, and
// asks far less than one does: the samples must be dense well before a leak is named.
class GrowthWatch {
 public:
  // Given each census in turn. True also while there are too few to tell.
  bool MayGrow(const Census& census);

 private:
  struct Climb {
    void Pass(int64_t size);
    bool IsUnderWay() const;

    int64_t start = 0;
    int64_t peak = 0;
    int64_t lately = 0;  // The most in the current stretch of rests.
    int steps = 0;       // New heights since the start.
    int rests = 0;       // Censuses since the last of those.
  };

  absl::flat_hash_map<uint64_t, Climb> by_path_;
  int64_t censuses_ = 0;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_CENSUS_SCHEDULE_GROWTH_WATCH_H_
