#ifndef WEFT_HEAP_DOMINATORS_IMAGE_H_
#define WEFT_HEAP_DOMINATORS_IMAGE_H_

// A heap's objects and references without its other values, in a third of a dump's size or less.
//
// Objects are numbered from 1. Each has a record of 32-bit words:
//   head        Its class in the upper 20 bits. In the lower 12, for an array its length, and for
//               any other object a bit for each of its first 12 slots that is not null.
//   references  The strong ones: those of the 12 slots and then all further slots, or an array's
//               elements that are not null. One to an object that the heap lacks is 0.
//   tail        Its class's `Layout::numbers` and then a weak target; or an array's length, if that
//               is too much for the head.
// A record is found by a 16-bit offset within a block of objects. A long one lies apart, and has
// only its number there.

#include <algorithm>
#include <cstdint>
#include <deque>
#include <mutex>
#include <span>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"
#include "base/parallel_for.h"
#include "base/system/scratch.h"
#include "heap/classes.h"

namespace weft::heap {

// `std::popcount` is a call where the processor may lack the instruction.
constexpr uint32_t CountBits(uint32_t bits) {
  bits -= bits >> 1 & 0x55555555;
  bits = (bits & 0x33333333) + (bits >> 2 & 0x33333333);
  return ((bits + (bits >> 4)) & 0x0F0F0F0F) * 0x01010101 >> 24;
}

// What an image knows of a class. `ClassInfo::layout` is its position.
struct Layout {
  enum Kind : uint8_t { kInstance, kObjectArray, kPrimitiveArray };

  ClassInfo* info = nullptr;
  Kind kind = kInstance;
  bool varies = false;  // Its objects differ in size, as classes and stack chunks do.
  bool has_referent = false;
  uint8_t element_bytes = 0;
  uint32_t tail = 0;
  uint32_t bytes = 0;  // Of an object, or of an array before its elements.
  // The mirror that each object keeps, unless the class is permanent.
  uint32_t kept_mirror = 0;
  uint32_t first_implied = 0;     // The slot of its mirror after the statics.
  std::vector<uint32_t> numbers;  // The slots of the `int` fields that the tail has.
};

class Image {
 public:
  static constexpr int kLowBits = 12;
  static constexpr uint32_t kLow = (1 << kLowBits) - 1;
  static constexpr size_t kMostClasses = size_t{1} << (32 - kLowBits);
  static constexpr uint64_t kMostObjects = UINT32_MAX - 1;

  // It is built in this order. `Reserve` and the writing of records may use many threads.
  Layout& AddClass(ClassInfo type);
  absl::Status Begin(uint64_t objects, Scratch& scratch);
  void Reserve(Ref object, uint64_t words) {
    if (words < kLongRecord) [[likely]] {
      offsets_[object] = words;
    } else {
      ReserveApart(object, words);
    }
  }
  absl::Status MakeRoom(Scratch& scratch);
  std::span<uint32_t> Record(Ref object) const {
    const uint64_t start = StartOf(object);
    if (offsets_[object] >= kApart) [[unlikely]]
      return apart_[words_[start]];
    return {&words_[start], StartOf(object + 1) - start};
  }
  void SetMirror(ClassInfo& type, Ref mirror);
  void SetBytes(Ref object, int64_t bytes) { varying_bytes_[object] = bytes; }
  void SetNumber(Ref object, uint32_t slot, int64_t value);
  void set_alignment(int64_t bytes) { alignment_ = bytes; }

  Ref end() const { return offsets_.size() - 1; }  // One past the last object.
  std::deque<ClassInfo>& classes() { return classes_; }
  const std::deque<ClassInfo>& classes() const { return classes_; }
  std::vector<Layout>& layouts() { return layouts_; }
  const std::vector<Layout>& layouts() const { return layouts_; }

  uint32_t Head(Ref object) const {
    const uint32_t word = words_[StartOf(object)];
    return offsets_[object] >= kApart ? apart_[word].front() : word;
  }
  const Layout& LayoutOf(Ref object) const { return layouts_[Head(object) >> kLowBits]; }
  ClassInfo* ClassOf(Ref object) const { return LayoutOf(object).info; }
  ClassInfo* Mirrored(Ref mirror) const {
    const auto found = mirrored_.find(mirror);
    return found == mirrored_.end() ? nullptr : found->second;
  }
  uint32_t Length(Ref array, uint32_t head) const {
    return (head & kLow) < kLow ? head & kLow : Record(array).back();
  }
  int64_t Bytes(Ref object) const { return Bytes(object, Head(object)); }
  int64_t Bytes(Ref object, uint32_t head) const {
    const Layout& layout = layouts_[head >> kLowBits];
    if (layout.kind != Layout::kInstance)
      return Aligned(layout.bytes + int64_t{Length(object, head)} * layout.element_bytes);
    return layout.varies ? VaryingBytes(object, layout) : layout.bytes;
  }
  // Calls `body(first, end)` for ranges of the objects, on all cores.
  void InParts(auto&& body) const {
    constexpr Ref kInPart = 1 << 20;
    ParallelFor(end() / kInPart + 1, [&](size_t i) {
      body(std::max<Ref>(i * kInPart, 1), std::min((i + 1) * kInPart, end()));
    });
  }
  int64_t Aligned(int64_t bytes) const { return (bytes + alignment_ - 1) & -alignment_; }

  // The place of a slot in a record with this head, if the slot is there.
  static uint32_t PlaceOf(uint32_t head, uint32_t slot) {
    if (slot >= kLowBits) return 1 + CountBits(head & kLow) + slot - kLowBits;
    return 1 + CountBits(head & ((1U << slot) - 1));
  }
  static Ref FieldIn(std::span<const uint32_t> record, uint32_t slot) {
    if (slot < kLowBits && (record.front() >> slot & 1) == 0) return 0;
    return record[PlaceOf(record.front(), slot)];
  }
  Ref Field(Ref object, uint32_t slot) const { return FieldIn(Record(object), slot); }
  Ref Referent(Ref reference) const {
    return LayoutOf(reference).has_referent ? Record(reference).back() : 0;
  }
  // Some may be 0.
  std::span<const uint32_t> References(std::span<const uint32_t> record) const {
    const Layout& layout = layouts_[record.front() >> kLowBits];
    const bool long_array = layout.kind != Layout::kInstance && (record.front() & kLow) == kLow;
    return record.subspan(1, record.size() - 1 - layout.tail - (long_array ? 1 : 0));
  }
  void ForEachStrong(Ref object, auto&& visit) const {
    const std::span<const uint32_t> record = Record(object);
    for (const uint32_t target : References(record)) {
      if (target != 0) visit(target);
    }
    if (const uint32_t mirror = layouts_[record.front() >> kLowBits].kept_mirror) visit(mirror);
  }

  int64_t Number(Ref object, const FieldInfo& field) const;

  // Two steps, with time between them: the second reads what the first has fetched.
  [[gnu::always_inline]] void PrefetchOffset(Ref object) const {
    __builtin_prefetch(&offsets_[object]);
    __builtin_prefetch(&blocks_[object >> kBlockBits]);
  }
  [[gnu::always_inline]] void PrefetchRecord(Ref object) const {
    __builtin_prefetch(&words_[StartOf(object)]);
  }

 private:
  static constexpr int kBlockBits = 7;
  static constexpr uint16_t kApart = 1 << 15;
  static constexpr uint64_t kLongRecord = kApart >> kBlockBits;

  uint64_t StartOf(Ref object) const {
    return blocks_[object >> kBlockBits] + (offsets_[object] & (kApart - 1));
  }
  void ReserveApart(Ref object, uint64_t words);
  int64_t VaryingBytes(Ref object, const Layout& layout) const;

  std::deque<ClassInfo> classes_;
  std::vector<Layout> layouts_;
  ScratchArray<uint16_t> offsets_;  // Until `MakeRoom`, the records' lengths.
  ScratchArray<uint64_t> blocks_;
  ScratchArray<uint32_t> words_;
  std::mutex mutex_;
  std::vector<std::pair<Ref, uint64_t>> reserved_apart_;
  std::vector<std::span<uint32_t>> apart_;
  int64_t alignment_ = 8;
  absl::flat_hash_map<Ref, ClassInfo*> mirrored_;
  absl::flat_hash_map<Ref, int64_t> varying_bytes_;
  absl::flat_hash_map<std::pair<uint32_t, uint32_t>, int64_t> numbers_;  // Those in no tail.
};

}  // namespace weft::heap

#endif  // WEFT_HEAP_DOMINATORS_IMAGE_H_
