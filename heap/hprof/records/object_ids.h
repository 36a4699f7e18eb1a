#ifndef WEFT_HEAP_HPROF_RECORDS_OBJECT_IDS_H_
#define WEFT_HEAP_HPROF_RECORDS_OBJECT_IDS_H_

#include <atomic>
#include <bit>
#include <cstdint>
#include <mutex>
#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "base/system/scratch.h"
#include "heap/dominators/image.h"

namespace weft::hprof {

// Numbers a dump's objects from 1 in the order of their addresses. It has a bit for each address
// that an object could have, in the parts of memory that have any, so it takes a thirtieth of the
// heap's size however many objects there are.
class ObjectIds {
  struct Cell {
    uint32_t bits;
    uint32_t first;  // The number of the object of its lowest bit.
  };

 public:
  // The block that one thread asked for last.
  class Hint {
    friend ObjectIds;
    uint64_t key_ = UINT64_MAX;
    Cell* cells_ = nullptr;
  };

  enum Added : uint8_t { kAdded, kTwice, kUnaligned, kNoRoom };

  // Ids are multiples of `1 << shift`.
  ObjectIds(int shift, uint64_t dump_bytes, Scratch& scratch);

  // For any number of threads.
  Added Add(uint64_t id, Hint& hint) {
    if (id >> shift_ << shift_ != id) return kUnaligned;
    id >>= shift_;
    if (id >> kBlockBits != hint.key_ && !AddBlock(id >> kBlockBits, hint)) return kNoRoom;
    const uint32_t bit = 1U << id % 32;
    const std::atomic_ref bits(hint.cells_[id / 32 % kCells].bits);
    return (bits.fetch_or(bit, std::memory_order_relaxed) & bit) == 0 ? kAdded : kTwice;
  }
  // Why there was no room, if it was not that the ids are too far apart.
  const absl::Status& failure() const { return failure_; }

  // After the last `Add`. Returns how many there are.
  uint64_t Number();

  // The first half of `Find`. It starts to fetch what the second reads.
  class Lookup {
   public:
    Lookup() = default;
    Lookup(const Cell* cell, uint32_t bit) : cell_(cell), bit_(bit) { __builtin_prefetch(cell); }

    heap::Ref Finish() const {
      if (bit_ == 0 || (cell_->bits & bit_) == 0) return 0;
      return cell_->first + heap::CountBits(cell_->bits & (bit_ - 1));
    }

   private:
    const Cell* cell_ = nullptr;
    uint32_t bit_ = 0;
  };

  [[gnu::always_inline]] Lookup Start(uint64_t id, Hint& hint) const {
    if (id >> shift_ << shift_ != id) return {};
    id >>= shift_;
    if (id >> kBlockBits != hint.key_) {
      const auto found = blocks_.find(id >> kBlockBits);
      if (found == blocks_.end()) return {};
      hint.key_ = found->first;
      hint.cells_ = found->second;
    }
    return {&hint.cells_[id / 32 % kCells], 1U << id % 32};
  }
  // 0 if no object has the id.
  heap::Ref Find(uint64_t id) const {
    Hint hint;
    return Start(id, hint).Finish();
  }

  // The objects in order, in parts that threads can share out. `visit(object, gap)` is given the
  // distance to the next one, which is 0 after the last.
  size_t parts() const { return (in_order_.size() + kBlocksInPart - 1) / kBlocksInPart; }
  void ForEachGap(size_t part, auto&& visit) const;

  // The largest power of two that divides every id.
  uint64_t alignment() const { return alignment_; }

 private:
  static constexpr int kBlockBits = 15;
  static constexpr size_t kCells = (1 << kBlockBits) / 32;
  static constexpr size_t kBlocksInPart = 64;

  bool AddBlock(uint64_t key, Hint& hint);

  const int shift_;
  const uint64_t most_blocks_;
  Scratch& scratch_;
  std::mutex mutex_;
  absl::Status failure_;
  std::vector<ScratchArray<Cell>> slabs_;
  std::span<Cell> unused_;
  absl::flat_hash_map<uint64_t, Cell*> blocks_;
  std::vector<std::pair<uint64_t, Cell*>> in_order_;
  uint64_t alignment_ = 1;
};

void ObjectIds::ForEachGap(size_t part, auto&& visit) const {
  const size_t end = (part + 1) * kBlocksInPart;
  heap::Ref object = 0;
  uint64_t address = 0;
  for (size_t block = part * kBlocksInPart; block < in_order_.size(); ++block) {
    const auto [key, cells] = in_order_[block];
    for (size_t i = 0; i < kCells; ++i) {
      heap::Ref next = cells[i].first;
      for (uint32_t bits = cells[i].bits; bits != 0; bits &= bits - 1) {
        const uint64_t at = ((key << kBlockBits) + i * 32 + std::countr_zero(bits)) << shift_;
        if (object != 0) visit(object, at - address);
        if (block >= end) return;
        object = next++;
        address = at;
      }
    }
  }
  if (object != 0) visit(object, 0);
}

}  // namespace weft::hprof

#endif  // WEFT_HEAP_HPROF_RECORDS_OBJECT_IDS_H_
