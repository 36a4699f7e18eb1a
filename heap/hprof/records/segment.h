#ifndef WEFT_HEAP_HPROF_RECORDS_SEGMENT_H_
#define WEFT_HEAP_HPROF_RECORDS_SEGMENT_H_

#include <cstdint>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "heap/hprof/records/outline.h"

// The first reading of one of the records that hold the heap.
namespace weft::hprof {

inline constexpr uint64_t kStretchBytes = 4 << 20;

struct Segment {
  uint64_t first = 0;
  uint64_t end = 0;
  bool cut_short = false;
};

struct SegmentContents {
  absl::Status status;
  bool unaligned = false;  // Some id is, for the table of them.
  std::vector<ClassRecord> classes;
  std::vector<RootRecord> roots;
  std::vector<Stretch> stretches;
};

// Adds the ids of its instances and arrays to `ids`. `done` is told each part that has been read.
SegmentContents ReadSegment(const Bytes& bytes, const Segment& segment, ObjectIds& ids,
                            absl::FunctionRef<void(Stretch)> done);

// False, with the reason in `contents`, if it could not be added.
bool AddId(uint64_t id, uint64_t offset, ObjectIds& ids, ObjectIds::Hint& hint,
           SegmentContents& contents);

}  // namespace weft::hprof

#endif  // WEFT_HEAP_HPROF_RECORDS_SEGMENT_H_
