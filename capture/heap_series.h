#ifndef WEFT_CAPTURE_HEAP_SERIES_H_
#define WEFT_CAPTURE_HEAP_SERIES_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analysis/site.h"
#include "heap/census.h"
#include "specs/config/config.h"
#include "specs/site_kind.h"

// What the agent saw of the heap as the program ran. None of it is a judgement.
namespace weft {

// Why a census or a capture was taken, where that matters to the judge.
inline constexpr char kAtExit[] = "exit";
inline constexpr char kOutOfMemory[] = "out-of-memory";
inline constexpr char kHeapDump[] = "heap-dump";  // An `.hprof` file, which no agent wrote.

// Frames from the allocating line outwards, and how many of the stacks taken were this one.
struct CallStack {
  int64_t seen = 0;
  std::vector<SitePlace> frames;
};

// A row of the capture.
struct FeedSite {
  SitePlace place;
  SiteKind kind = SiteKind::kNew;
  std::string type;
};

// What one site's samples say that it has in one node of a census.
struct Feed {
  int64_t node = 0;
  Membership membership = Membership::kStructure;
  int64_t site = 0;
  int64_t objects = 0;
  int64_t bytes = 0;
  int64_t bytes_error = 0;  // At 99%. 0 if every object was followed.
  // The part of `bytes` that was made in the last three quarters of the work. It is never 0.
  int64_t recent_bytes = 0;
};

// The call stack that made some of one site's objects in one node.
struct FeedStack {
  int64_t node = 0;
  int64_t site = 0;
  CallStack stack;
};

// How far the program had come.
struct Progress {
  int64_t uptime_ms = 0;
  // A clock that stands still while the program is idle or warming up, and that each collection
  // moves on by 30 ms.
  int64_t work_ms = 0;
  int64_t allocated_bytes = 0;  // By all rows.
};

struct Snapshot {
  std::string reason;  // `scheduled`, or that of a capture.
  Progress at;
  int64_t pause_us = 0;
  int64_t classes_loaded = 0;
  Census census;
  // Only the latest few keep these.
  std::vector<FeedSite> sites;
  std::vector<Feed> feeds;
  std::vector<FeedStack> stacks;
};

// The least memory that any collection left in use, since the level before.
struct HeapLevel {
  int64_t uptime_ms = 0;
  int64_t work_ms = 0;
  int64_t bytes = 0;
};

// A jar or a folder of classes.
struct CodeOrigin {
  std::string location;  // Empty for classes that were made at run time, as a script's are.
  std::vector<std::string> packages;  // In the order of their first classes.
};

struct HeapSeries {
  int64_t most_bytes = 0;  // `-Xmx`.
  Progress now;
  int64_t settled_collections = 0;  // After warm-up.
  std::string route;                // Of the latest census: `direct`, `fork` or `tags`.
  bool census_failed = false;       // The JVM refused the latest, or native memory ran out.
  // Censuses take too long for a program that may be healthy, so they wait for `levels` to rise.
  bool waits_for_rise = false;
  // The last census that was due was not taken, because of a very deep stack.
  std::optional<bool> put_off;
  // Over all attempts, kept or not.
  int64_t censuses_taken = 0;
  int64_t total_pause_us = 0;
  int64_t longest_pause_us = 0;

  std::vector<Snapshot> snapshots;  // In order. Older ones are thinned out.
  std::vector<HeapLevel> levels;    // Likewise.
  std::vector<ClassCount> classes;  // Of the latest census, the heaviest first.

  std::vector<CodeOrigin> origins;  // Of all code but the JDK's.
  std::vector<FieldUse> adds;       // To the fields that the latest censuses name.
  std::vector<AcceptedHolder> accepted;
};

}  // namespace weft

#endif  // WEFT_CAPTURE_HEAP_SERIES_H_
