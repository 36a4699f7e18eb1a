#ifndef WEFT_AGENT_CENSUS_ROUTES_DIRECT_HEAP_H_
#define WEFT_AGENT_CENSUS_ROUTES_DIRECT_HEAP_H_

#include <array>
#include <cstdint>
#include <deque>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "agent/census/routes/heap_layout.h"
#include "agent/census/routes/klass.h"
#include "agent/census/routes/loaded_classes.h"
#include "heap/classes.h"
#include "heap/walk/shapes.h"

namespace weft::agent {

// The JVM's own heap, for a `heap::Walker` at a safepoint. It changes nothing that a load would
// not. What does not fit the layout is not followed, and ends the walk.
class DirectHeap final : public heap::ClassSource {
 public:
  enum class State : uint8_t { kSound, kMoving, kUnreadable };

  // Throws `std::bad_alloc` if there is no room for the marks. JVMTI may have marked the header of
  // `visited`, which then looks as if it had moved.
  DirectHeap(const HeapLayout& layout, int alignment, heap::Ref visited);
  DirectHeap(const DirectHeap&) = delete;
  DirectHeap& operator=(const DirectHeap&) = delete;
  ~DirectHeap() override;

  static heap::Ref Resolve(const HeapLayout& layout, jweak reference) {
    return PeekWide(reinterpret_cast<uint64_t>(reference) & ~uint64_t{7}, layout.weak_barrier);
  }

  void AddClass(const LoadedClass& loaded);
  // Whether an object has the size that the JVM gave for it, and a class that the JVM listed.
  bool Agrees(heap::Ref object, int64_t bytes);
  State state() const { return state_; }

  std::deque<heap::ClassInfo>& classes() override { return classes_; }
  void Describe(heap::ClassInfo& type) override;
  int64_t Number(heap::Ref object, const heap::FieldInfo& field) override {
    return field.descriptor.front() == 'J' ? Peek<int64_t>(object + field.slot)
                                           : Peek<int32_t>(object + field.slot);
  }

  bool Mark(heap::Ref object) {
    if (!Contains(object)) [[unlikely]]
      return Fail(State::kUnreadable);
    const uint64_t bit = (object - layout_.heap_start) >> mark_shift_;
    uint64_t& word = marks_[bit / 64];
    if ((word >> bit % 64 & 1) != 0) return false;
    word |= uint64_t{1} << bit % 64;
    return true;
  }
  bool IsMarked(heap::Ref object) const {
    const uint64_t bit = (object - layout_.heap_start) >> mark_shift_;
    return Contains(object) && (marks_[bit / 64] >> bit % 64 & 1) != 0;
  }
  static void Prefetch(heap::Ref object) {
    // NOLINTBEGIN(performance-no-int-to-ptr)
    __builtin_prefetch(reinterpret_cast<const void*>(object));
    __builtin_prefetch(reinterpret_cast<const void*>(object + 28));
    // NOLINTEND(performance-no-int-to-ptr)
  }

  heap::ClassInfo* ClassOf(heap::Ref object) {
    if (state_ != State::kSound || IsForwarded(object)) [[unlikely]]
      return nullptr;
    const uint64_t klass = KlassOf(object);
    Recent& recent = recent_[klass * 0x9E3779B97F4A7C15 >> kRecentShift];
    if (recent.klass != klass) recent = {klass, &Know(klass)};
    return recent.type;
  }
  heap::ClassInfo* Mirrored(heap::Ref mirror);

  int64_t Bytes(heap::Ref object, const heap::ClassInfo& type, const heap::Shape& shape) {
    if (type.layout < 0) {
      return Aligned(ArrayHeader(type) + (int64_t{Length(object)} << (type.layout & 0xff)));
    }
    if (shape.kind == heap::Shape::kMirror) return MirrorBytes(object);
    if (shape.kind == heap::Shape::kStackChunk) return ChunkOf(object, type).bytes;
    return type.layout & ~7;
  }
  uint32_t Length(heap::Ref array) const { return Peek<uint32_t>(array + layout_.array_length); }

  heap::Ref Field(heap::Ref object, uint64_t offset) const {
    if (!layout_.references.used) return PeekWide(object + offset, layout_.strong_barrier);
    const auto bits = Peek<uint32_t>(object + offset);
    return bits == 0 ? 0 : layout_.references.Widen(bits);
  }
  heap::Ref Referent(heap::Ref reference, uint64_t offset) const {
    return layout_.references.used ? Field(reference, offset)
                                   : PeekWide(reference + offset, layout_.weak_barrier);
  }
  void ForEachElement(heap::Ref array, uint32_t first, uint32_t end, auto&& visit) {
    const heap::ClassInfo* const type = ClassOf(array);
    if (type == nullptr) return;
    const uint64_t header = ArrayHeader(*type);
    for (uint64_t i = first; i < end; ++i) {
      if (const heap::Ref target = Field(array, header + i * reference_bytes_)) visit(target);
    }
  }
  void ForEachImplied(heap::Ref object, const heap::Shape& shape, auto&& visit) {
    for (const heap::Ref target : Implied(object, shape)) visit(target);
  }

 private:
  static constexpr int kRecentShift = 54;
  static constexpr int kCompactKlassShift = 42;

  struct Recent {
    uint64_t klass = 0;
    heap::ClassInfo* type = nullptr;
  };

  // The frames of a virtual thread that is not running.
  struct Chunk {
    int64_t bytes = 0;
    uint64_t stack = 0;  // Its address.
    uint64_t words = 0;
    uint64_t first_word = 0;  // In use.
    bool has_bitmap = false;
  };

  static int64_t ArrayHeader(const heap::ClassInfo& type) { return type.layout >> 16 & 0xff; }
  int64_t Aligned(int64_t bytes) const { return (bytes + alignment_ - 1) & -alignment_; }
  int64_t MirrorBytes(heap::Ref mirror) const {
    return int64_t{Peek<int32_t>(mirror + layout_.mirror_words)} * 8;
  }
  bool Contains(heap::Ref object) const {
    return object - layout_.heap_start < layout_.heap_bytes && object % 8 == 0;
  }
  bool IsForwarded(heap::Ref object) {
    return layout_.forwards && Peek<uint64_t>(object) % 4 == 3 && object != visited_ &&
           !Fail(State::kMoving);
  }
  uint64_t KlassOf(heap::Ref object) const {
    if (layout_.compact_headers)
      return layout_.classes.Widen(Peek<uint64_t>(object) >> kCompactKlassShift);
    return layout_.classes.used ? layout_.classes.Widen(Peek<uint32_t>(object + 8))
                                : Peek<uint64_t>(object + 8);
  }
  // Always false.
  bool Fail(State state) {
    if (state_ == State::kSound) state_ = state;
    return false;
  }

  heap::ClassInfo& Know(uint64_t klass);
  void MatchCollectorsMap(const Klass& klass, heap::ClassInfo& type);
  Chunk ChunkOf(heap::Ref chunk, const heap::ClassInfo& type) const;
  std::vector<heap::Ref> Implied(heap::Ref object, const heap::Shape& shape);

  const HeapLayout layout_;
  const int64_t alignment_;
  const heap::Ref visited_;
  const uint64_t reference_bytes_;
  const int mark_shift_;  // Without compact headers, no two objects start within 16 bytes.
  const size_t mark_bytes_;
  uint64_t* const marks_;
  State state_ = State::kSound;
  std::deque<heap::ClassInfo> classes_;
  absl::flat_hash_map<uint64_t, heap::ClassInfo*> by_klass_;
  std::array<Recent, 1 << (64 - kRecentShift)> recent_;
};

}  // namespace weft::agent

#endif  // WEFT_AGENT_CENSUS_ROUTES_DIRECT_HEAP_H_
