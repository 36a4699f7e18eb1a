#ifndef WEFT_VERDICT_TIMELINES_H_
#define WEFT_VERDICT_TIMELINES_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "capture/capture.h"
#include "verdict/judgement/judgement.h"

// How a capture's leaks came to their size, for drawing. Nothing here judges.
namespace weft::verdict {

struct Moment {
  int64_t uptime_ms = 0;
  int64_t all = 0;
  std::vector<int64_t> leaks;  // The part of `all` that each of the leaks has.
};

struct HeapTimeline {
  // The census that the verdicts are from, which may be before the program took itself apart.
  size_t snapshot = 0;
  std::vector<Moment> moments;  // Up to that one, in bytes.
  // The first census after warm-up, and the bytes that each node of `snapshot` had then. Empty if
  // there is only one.
  size_t baseline = 0;
  std::vector<int64_t> bytes_before;
  std::vector<std::vector<int64_t>> nodes;  // Of each leak, in `snapshot`.
};

// The capture has a census, and the leaks are its own.
HeapTimeline HeapOverTime(const Capture& capture, std::span<const Leak* const> leaks);

// Of one leak off the heap, in its own unit, up to the reading that its verdict is from. Empty if
// the readings do not have it.
std::vector<Moment> ResourceOverTime(const Capture& capture, const Leak& leak);

}  // namespace weft::verdict

#endif  // WEFT_VERDICT_TIMELINES_H_
