#include "heap/hprof/records/object_ids.h"

#include <algorithm>

namespace weft::hprof {
namespace {

constexpr size_t kBlocksInSlab = 256;
// With as much again as the dump's size. Ids that are addresses need far less.
constexpr uint64_t kAllowedBytes = 256 << 20;

}  // namespace

ObjectIds::ObjectIds(int shift, uint64_t dump_bytes, Scratch& scratch)
    : shift_(shift),
      most_blocks_((kAllowedBytes + dump_bytes) / (kCells * sizeof(Cell))),
      scratch_(scratch) {}

bool ObjectIds::AddBlock(uint64_t key, Hint& hint) {
  const std::lock_guard lock(mutex_);
  auto block = blocks_.find(key);
  if (block == blocks_.end()) {
    if (blocks_.size() == most_blocks_) return false;
    if (unused_.empty()) {
      // Slabs grow, since a process may have only so many mappings.
      auto slab = scratch_.Make<Cell>(kCells * kBlocksInSlab * (1 + slabs_.size() / 64));
      failure_.Update(slab.status());
      if (!slab.ok()) return false;
      unused_ = slabs_.emplace_back(*std::move(slab));
    }
    block = blocks_.emplace(key, unused_.data()).first;
    unused_ = unused_.subspan(kCells);
  }
  hint.key_ = key;
  hint.cells_ = block->second;
  return true;
}

uint64_t ObjectIds::Number() {
  in_order_.assign(blocks_.begin(), blocks_.end());
  std::ranges::sort(in_order_);
  uint64_t count = 0;
  uint32_t bits_used = 0;
  for (const auto& [key, cells] : in_order_) {
    for (Cell& cell : std::span(cells, kCells)) {
      cell.first = count + 1;
      count += heap::CountBits(cell.bits);
      bits_used |= cell.bits;
    }
  }
  uint32_t places = 32;
  for (uint32_t place = 0; place < 32; ++place) places |= (bits_used >> place & 1) * place;
  alignment_ = uint64_t{1} << (std::countr_zero(places) + shift_);
  return count;
}

}  // namespace weft::hprof
