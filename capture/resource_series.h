#ifndef WEFT_CAPTURE_RESOURCE_SERIES_H_
#define WEFT_CAPTURE_RESOURCE_SERIES_H_

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "capture/heap_series.h"
#include "specs/config/resources.h"

// What the agent saw of all that is not on the heap. None of it is a judgement.
namespace weft {

// The kinds that the agent names itself. The others come from `[[resource]]` tables.
inline constexpr char kPlatformThread[] = "thread";
inline constexpr char kGeneratedClass[] = "generated class";

// One way in which a resource is acquired.
struct ResourceSource {
  Resource resource = Resource::kNative;
  std::string kind;  // What one is called: `socket`.
  // The kind of which this is only the stock or a part, as a chunk is of pooled buffers.
  std::string within;
  bool capped = false;  // It counts against -XX:MaxDirectMemorySize.
  bool declared =
      false;  // A `[[resource]]` table says that it acquires. The system may not know of it.
  bool mapped = false;            // Each is a mapping of a file.
  std::vector<SitePlace> frames;  // From the innermost. Empty if it was not seen to be acquired.
};

// What one source has acquired and not released.
struct Holding {
  int64_t source = 0;
  std::optional<int64_t> made_at;  // The source that made the owners, such as thread pools.
  int64_t amount = 0;              // In bytes or in number, without `garbage`.
  int64_t error = 0;               // At 99%. 0 if every one was followed.
  int64_t pieces = 0;              // The owners, or else the acquisitions.
  int64_t garbage = 0;             // It only waits for the collector.
  int64_t dropped = 0;             // The part of `amount` whose handle or owner is unreachable.
  int64_t doubtful = 0;            // The part that may be garbage, for want of a census.
  std::optional<int64_t> most;     // What its owners' own sizes allow.
  // Where the census of the same moment met most of the handles or owners. 0 if it met none.
  int64_t node = 0;
};

struct ResourceReading {
  std::string reason;  // As in `Snapshot`.
  Progress at;
  bool counted = false;  // With a census. Without one, garbage is known only once it is collected.
  // In use as of the last collection, which was at that uptime. Both are 0 if the JVM does not say.
  int64_t metaspace_bytes = 0;
  int64_t metaspace_at_ms = 0;
  std::vector<Holding> holdings;
};

// The process's resident memory, in bytes.
struct Footprint {
  Progress at;
  int64_t resident = 0;
  // Its parts. The rest is unexplained.
  int64_t heap = 0;
  int64_t metaspace = 0;  // 0 if it is not known.
  int64_t code = 0;
  int64_t stacks = 0;
  int64_t direct = 0;
  int64_t native = 0;
  int64_t files = 0;
};

inline int64_t Unexplained(const Footprint& of) {
  const int64_t parts =
      of.heap + of.metaspace + of.code + of.stacks + of.direct + of.native + of.files;
  return of.resident > parts ? of.resident - parts : 0;
}

// The first three are in bytes.
enum class LimitKind : uint8_t { kMemory, kBuffers, kMetaspace, kDescriptors, kThreads, kMappings };

inline constexpr std::array<std::string_view, 6> kLimitKindNames = {
    "memory", "buffers", "metaspace", "descriptors", "threads", "mappings"};

constexpr std::string_view Name(LimitKind kind) {
  return kLimitKindNames[static_cast<size_t>(kind)];
}

struct ResourceLimit {
  LimitKind kind = LimitKind::kMemory;
  std::string name;  // A phrase, or the JVM's option.
  int64_t most = 0;
  int64_t used = 0;
};

struct ResourceSeries {
  std::vector<ResourceSource> sources;
  std::vector<ResourceReading> readings;  // In order. Older ones are thinned out.
  std::vector<Footprint> footprints;      // Likewise.
  std::vector<ResourceLimit> limits;      // The nearest of each kind, at the latest reading.
};

}  // namespace weft

#endif  // WEFT_CAPTURE_RESOURCE_SERIES_H_
