#ifndef WEFT_HEAP_HPROF_RECORDS_OUTLINE_H_
#define WEFT_HEAP_HPROF_RECORDS_OUTLINE_H_

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "base/system/mapped_file.h"
#include "base/system/scratch.h"
#include "heap/hprof/records/format.h"
#include "heap/hprof/records/object_ids.h"

// The first reading of a dump: all but what its objects hold.
namespace weft::hprof {

struct Header {
  uint32_t id_bytes = 8;
  int64_t time_ms = 0;  // Since the Unix epoch.
};

absl::StatusOr<Header> ReadHeader(std::string_view start);

struct RootRecord {
  HeapTag tag = kUnknownRoot;
  uint64_t id = 0;
  uint32_t thread = 0;  // Its serial number.
  uint32_t place = 0;   // A thread's stack trace, or a local's frame, counted from the top.
};

struct FrameRecord {
  uint64_t method = 0;  // The id of a string.
  uint32_t class_serial = 0;
  int32_t line = 0;  // 0 or less if it has none.
};

// A few megabytes of the dump with nothing but objects.
struct Stretch {
  uint64_t first = 0;
  uint64_t end = 0;
  uint64_t least_id = UINT64_MAX;
  uint64_t greatest_id = 0;
};

struct Outline {
  // Empty if there is none.
  std::string_view Text(uint64_t id) const;

  Bytes bytes;
  Header header;
  bool cut_short = false;
  absl::flat_hash_map<uint64_t, std::string_view> texts;
  absl::flat_hash_map<uint64_t, uint64_t> class_names;    // From a class's id to a string's.
  absl::flat_hash_map<uint32_t, uint64_t> class_serials;  // Likewise from its serial number.
  absl::flat_hash_map<uint64_t, FrameRecord> frames;
  absl::flat_hash_map<uint32_t, std::vector<uint64_t>> traces;  // Frames, from the top.
  std::vector<ClassRecord> classes;                             // The oldest first.
  std::vector<RootRecord> roots;
  std::vector<Stretch> stretches;
  std::unique_ptr<ObjectIds> ids;  // Of classes too.
  uint64_t objects = 0;
};

// `progress` is told the share that has been read, from any thread.
absl::StatusOr<Outline> ReadOutline(const MappedFile& file, Scratch& scratch,
                                    const std::function<void(double)>& progress);

}  // namespace weft::hprof

#endif  // WEFT_HEAP_HPROF_RECORDS_OUTLINE_H_
