#ifndef WEFT_HEAP_HPROF_LAYOUT_FIELD_PACKING_H_
#define WEFT_HEAP_HPROF_LAYOUT_FIELD_PACKING_H_

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "heap/hprof/records/format.h"

namespace weft::hprof {

// The room that HotSpot gives the fields of a class and its superclasses.
class FieldPacking {
 public:
  // From JDK 15 on, a field may go into a hole that a superclass has left.
  FieldPacking(uint32_t header_bytes, uint32_t reference_bytes, bool fills_holes)
      : end_(header_bytes), reference_bytes_(reference_bytes), fills_holes_(fills_holes) {}

  void AddClass(std::span<const FieldRecord> fields);
  uint32_t bytes() const { return end_; }  // Before the object is aligned.

 private:
  void Place(uint32_t size);

  uint32_t end_;
  uint32_t reference_bytes_;
  bool fills_holes_;
  std::vector<std::pair<uint32_t, uint32_t>> holes_;  // Where each starts and ends.
};

}  // namespace weft::hprof

#endif  // WEFT_HEAP_HPROF_LAYOUT_FIELD_PACKING_H_
