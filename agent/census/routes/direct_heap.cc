#include "agent/census/routes/direct_heap.h"

#include <sys/mman.h>

#include <algorithm>
#include <new>

#include "classfile/descriptor.h"
#include "heap/class_names.h"

namespace weft::agent {
namespace {

// Only the pages that cover live objects ever take memory.
uint64_t* MapMarks(size_t bytes) {
  void* const memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                            MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED) throw std::bad_alloc();
  return static_cast<uint64_t*>(memory);
}

}  // namespace

DirectHeap::DirectHeap(const HeapLayout& layout, int alignment, heap::Ref visited)
    : layout_(layout),
      alignment_(alignment),
      visited_(visited),
      reference_bytes_(layout.references.used ? 4 : 8),
      mark_shift_(layout.compact_headers ? 3 : 4),
      mark_bytes_((layout.heap_bytes >> mark_shift_) / 8 + 8),
      marks_(MapMarks(mark_bytes_)) {}

DirectHeap::~DirectHeap() { munmap(marks_, mark_bytes_); }

void DirectHeap::AddClass(const LoadedClass& loaded) {
  const heap::Ref mirror = loaded.lasting_loader
                               ? Peek<uint64_t>(reinterpret_cast<uint64_t>(loaded.type))
                               : Resolve(layout_, loaded.type);
  if (mirror == 0) return;
  if (!Contains(mirror)) Fail(State::kUnreadable);
  if (state_ != State::kSound || IsForwarded(mirror)) return;
  const auto klass = Peek<uint64_t>(mirror + layout_.mirror_klass);
  if (klass == 0) return;
  heap::ClassInfo& type = Know(klass);
  if (type.mirror != mirror) Fail(layout_.forwards ? State::kMoving : State::kUnreadable);
  type.jdk = loaded.jdk;
  type.permanent = loaded.lasting_loader && !heap::UnloadsAlone(type.name);
  type.collection = loaded.collection;
}

heap::ClassInfo& DirectHeap::Know(uint64_t klass) {
  heap::ClassInfo*& known = by_klass_[klass];
  if (known != nullptr) return *known;
  const Klass record(layout_, klass);
  known = &classes_.emplace_back(heap::ClassInfo{.name = record.Name(),
                                                 .mirror = record.Mirror(),
                                                 .handle = klass,
                                                 .layout = record.LayoutHelper()});
  return *known;
}

bool DirectHeap::Agrees(heap::Ref object, int64_t bytes) {
  if (!Contains(object)) return Fail(State::kUnreadable);
  if (IsForwarded(object)) return false;
  const auto known = by_klass_.find(KlassOf(object));
  if (known == by_klass_.end()) return false;
  const heap::ClassInfo& type = *known->second;
  if (type.name == "jdk/internal/vm/StackChunk") return true;
  const heap::Shape shape{type.name == "java/lang/Class" ? heap::Shape::kMirror
                                                         : heap::Shape::kInstance};
  return Bytes(object, type, shape) == bytes || Fail(State::kUnreadable);
}

heap::ClassInfo* DirectHeap::Mirrored(heap::Ref mirror) {
  const auto klass = Peek<uint64_t>(mirror + layout_.mirror_klass);
  if (klass == 0) return nullptr;
  // The JVM keeps spare mirrors, of archived classes and of those being redefined.
  const auto known = by_klass_.find(klass);
  return known != by_klass_.end() && known->second->mirror == mirror ? known->second : nullptr;
}

void DirectHeap::Describe(heap::ClassInfo& type) {
  if (type.layout < 0 || state_ != State::kSound) return;
  const Klass klass(layout_, type.handle);
  if (klass.Super() != 0) type.super = &Know(klass.Super());
  type.fields = klass.DeclaredFields();
  if (!Contains(type.mirror)) Fail(State::kUnreadable);
  if (state_ == State::kSound) MatchCollectorsMap(klass, type);
  if (state_ != State::kSound) type.fields.clear();
}

// Two independent records must agree before any field is followed. The collector's also has what
// the JVM adds to a class, and lacks only the fields of a reference that it treats specially.
void DirectHeap::MatchCollectorsMap(const Klass& klass, heap::ClassInfo& type) {
  std::vector<uint32_t> offsets = klass.ReferenceOffsets();
  if (type.super != nullptr) {
    const std::vector<uint32_t> inherited = Klass(layout_, type.super->handle).ReferenceOffsets();
    std::erase_if(offsets, [&](uint32_t offset) { return std::ranges::count(inherited, offset); });
  }
  for (const heap::FieldInfo& field : type.fields) {
    if (field.slot >= (field.is_static ? MirrorBytes(type.mirror) : type.layout))
      Fail(State::kUnreadable);
    if (field.is_static || !classfile::IsReference(field.descriptor)) continue;
    if (std::erase(offsets, field.slot) == 0 && type.name != "java/lang/ref/Reference")
      Fail(State::kUnreadable);
  }
  for (const uint32_t offset : offsets) {
    if (offset >= static_cast<uint32_t>(type.layout)) Fail(State::kUnreadable);
    type.fields.push_back({"<hidden>", "Ljava/lang/Object;", offset});
  }
}

// After its fields comes the stack, and then a bit for each place that could hold a reference.
DirectHeap::Chunk DirectHeap::ChunkOf(heap::Ref chunk, const heap::ClassInfo& type) const {
  constexpr uint8_t kHasBitmap = 1 << 4;
  Chunk facts{.stack = chunk + (type.layout & ~7)};
  for (const heap::FieldInfo& field : type.fields) {
    if (field.name == "size") facts.words = Peek<uint32_t>(chunk + field.slot);
    if (field.name == "sp") facts.first_word = Peek<uint32_t>(chunk + field.slot);
    if (field.name == "flags") facts.has_bitmap = Peek<uint8_t>(chunk + field.slot) & kHasBitmap;
  }
  const uint64_t bitmap_words = (facts.words * 8 / reference_bytes_ + 63) / 64;
  facts.bytes = Aligned((type.layout & ~7) + (facts.words + bitmap_words) * 8);
  return facts;
}

std::vector<heap::Ref> DirectHeap::Implied(heap::Ref object, const heap::Shape& shape) {
  std::vector<heap::Ref> targets;
  const heap::ClassInfo* const type =
      shape.kind == heap::Shape::kMirror ? Mirrored(object) : ClassOf(object);
  if (type == nullptr || type->layout < 0) return targets;
  if (shape.kind == heap::Shape::kMirror) {
    targets.push_back(Klass(layout_, type->handle).ResolvedReferences());
  } else if (const Chunk chunk = ChunkOf(object, *type); chunk.has_bitmap) {
    // The first collection that meets a chunk makes its bitmap.
    const uint64_t bitmap = chunk.stack + chunk.words * 8;
    const uint64_t per_word = 8 / reference_bytes_;
    for (uint64_t bit = chunk.first_word * per_word; bit < chunk.words * per_word; ++bit) {
      if ((Peek<uint8_t>(bitmap + bit / 8) >> bit % 8 & 1) != 0)
        targets.push_back(Field(chunk.stack, bit * reference_bytes_));
    }
  }
  std::erase(targets, 0);
  return targets;
}

}  // namespace weft::agent
