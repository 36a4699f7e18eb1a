#ifndef WEFT_CAPTURE_VERSION1_H_
#define WEFT_CAPTURE_VERSION1_H_

#include <cstdint>
#include <string>
#include <vector>

#include "capture/heap_series.h"

// A capture of version 1 has no censuses. It has what its agent concluded from samples.
namespace weft {

// A row whose live objects grew through the run, and what a walk of the heap found of them.
struct Suspect {
  SitePlace place;
  SiteKind kind = SiteKind::kNew;
  std::string type;
  bool buffer = false;  // It grew as one ever larger array, and not in number.

  int64_t live = 0;
  int64_t live_bytes = 0;
  int64_t live_bytes_error = 0;  // 0 if the two figures above are exact.
  int64_t bytes_per_minute = 0;  // The steady part of its growth. Always an estimate.

  // Of the objects that the walk looked for: those it reached by strong references, those it
  // reached only through a soft or weak one, and references whose own target is not strongly held.
  int64_t held = 0;
  int64_t softly_held = 0;
  int64_t empty_references = 0;
  // The commonest path to them from a root, as fields: `a.B.CACHE`, `java.util.HashMap.table`. The
  // first may instead be a phrase such as `a local variable of a.B.run`. Empty if none was reached.
  std::vector<std::string> path;
  int64_t holder_steps = 0;  // How many of those lead to the structure that grows.
  int64_t hops = 0;  // Array elements and links after the path's last field, to the nearer objects.
  std::vector<CallStack> stacks;  // The commonest first.
};

// Whether leaks were looked for, and at what cost.
struct LeakSearch {
  std::string not_judged;  // Why not, as a clause: `the run was too short`. Empty if they were.
  int64_t objects_walked = 0;
  int64_t pause_ms = 0;  // Of the walk.
  bool partial = false;  // The walk ran into its budget.
  std::vector<Suspect> suspects;
};

}  // namespace weft

#endif  // WEFT_CAPTURE_VERSION1_H_
