#include "heap/hprof/layout/field_packing.h"

#include <algorithm>

namespace weft::hprof {
namespace {

uint32_t RoundedUp(uint32_t offset, uint32_t size) { return (offset + size - 1) / size * size; }

}  // namespace

// In the smallest hole that has room, or else at the end.
void FieldPacking::Place(uint32_t size) {
  const auto room = [&](const std::pair<uint32_t, uint32_t>& hole) {
    return RoundedUp(hole.first, size) + size <= hole.second ? hole.second - hole.first
                                                             : UINT32_MAX;
  };
  const auto best = std::ranges::min_element(holes_, {}, room);
  if (best != holes_.end() && room(*best) != UINT32_MAX) {
    const auto [first, end] = *best;
    const uint32_t at = RoundedUp(first, size);
    holes_.erase(best);
    if (first < at) holes_.emplace_back(first, at);
    if (at + size < end) holes_.emplace_back(at + size, end);
    return;
  }
  const uint32_t at = RoundedUp(end_, size);
  if (end_ < at) holes_.emplace_back(end_, at);
  end_ = at + size;
}

void FieldPacking::AddClass(std::span<const FieldRecord> fields) {
  for (const uint32_t size : {8, 4, 2, 1}) {
    for (const FieldRecord& field : fields) {
      if (field.type != kObject && PrimitiveBytes(field.type) == size) Place(size);
    }
  }
  for (const FieldRecord& field : fields) {
    if (field.type == kObject) Place(reference_bytes_);
  }
  if (fills_holes_) return;
  holes_.clear();
  end_ = RoundedUp(end_, reference_bytes_);
}

}  // namespace weft::hprof
