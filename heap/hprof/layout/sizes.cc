#include "heap/hprof/layout/sizes.h"

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "heap/hprof/layout/field_packing.h"
#include "heap/hprof/layout/gaps.h"

namespace weft::hprof {
namespace {

// No object fits into so little, so a gap that is this near to a size is the size.
constexpr int64_t kTooSmallForAnObject = 8;
// Padding against contention is so much on each side of some fields, give or take their alignment.
constexpr int64_t kPaddingWidth = 128;
constexpr int64_t kLeastPadding = 2 * kPaddingWidth - kTooSmallForAnObject;
constexpr int64_t kMostHiddenBytes = 2048;

bool CouldBePadding(int64_t extra) {
  return extra >= kLeastPadding &&
         (extra - kLeastPadding) % kPaddingWidth <= 2 * kTooSmallForAnObject;
}

// The objects of a class and of its subclasses.
struct Family {
  bool IsProof() const {
    if (extra <= kTooSmallForAnObject) return true;
    if (extra > kMostHiddenBytes) return false;
    return classes_alike > 2 || (packed && objects > 1) ||
           (CouldBePadding(extra) && (packed || concurrent));
  }

  int64_t extra = kNoGap;  // The least that a gap has beyond the object's fields.
  int64_t objects = 0;
  int64_t classes_alike = 0;  // Those with about that much,
  bool packed = false;        // and whether one of them has it where the heap is packed.
  // Whether it is of the package that is padded, in a heap with little garbage. A collector leaves
  // some in any region that is nearly all live, so its neighbours need not be packed.
  bool concurrent = false;
};

class Sizer {
 public:
  Sizer(const Outline& outline, const ClassTable& classes, heap::Image& image)
      : outline_(outline), classes_(classes), image_(image), layouts_(image.layouts()) {}

  SizeFacts Run() && {
    ReadSettings();
    gaps_ = MeasureGaps(*outline_.ids, image_);
    // Only HotSpot's own ids are known to be addresses.
    const bool addresses = !facts_.assumed && outline_.ids->alignment() >= 8;
    const std::vector<uint32_t> newer = PackedSizes(true);
    const std::vector<uint32_t> older = PackedSizes(false);
    const std::vector<uint32_t>& sizes = Agreeing(older) > Agreeing(newer) ? older : newer;
    for (size_t i = 0; i < layouts_.size(); ++i) {
      if (layouts_[i].kind == heap::Layout::kInstance) layouts_[i].bytes = sizes[i];
    }
    SizeVarying(addresses);
    if (addresses) AddHiddenFields();
    return facts_;
  }

 private:
  void ReadSettings() {
    const auto constant = [&](const std::string& name, uint32_t usual) {
      for (const char* owner : {"jdk/internal/misc/Unsafe", "sun/misc/Unsafe"}) {
        const uint64_t value = classes_.Static(owner, "ARRAY_" + name).value_or(0);
        if (value >= 4 && value <= 32 && value % 4 == 0) return static_cast<uint32_t>(value);
      }
      facts_.assumed = true;
      return usual;
    };
    const uint32_t base = outline_.bytes.id_bytes + 8;
    reference_bytes_ = constant("OBJECT_INDEX_SCALE", 4);
    const uint32_t narrow_base = constant("BYTE_BASE_OFFSET", base);
    const uint32_t wide_base = constant("LONG_BASE_OFFSET", 16);
    header_bytes_ = std::min(narrow_base - 4, 2 * outline_.bytes.id_bytes);
    image_.set_alignment(facts_.assumed ? 8 : std::max<int64_t>(outline_.ids->alignment(), 8));
    for (heap::Layout& layout : layouts_) {
      layout.varies = IsChunk(layout);
      if (layout.kind == heap::Layout::kInstance) continue;
      const size_t type = kTypeLetters.find(layout.info->name.back());
      layout.element_bytes =
          layout.kind == heap::Layout::kObjectArray ? reference_bytes_ : PrimitiveBytes(type);
      layout.bytes = layout.element_bytes == 8 ? wide_base : narrow_base;
    }
    layouts_[classes_.class_class()].varies = true;
  }

  // The frames of a virtual thread that is not running.
  static bool IsChunk(const heap::Layout& layout) {
    return layout.info->name == "jdk/internal/vm/StackChunk" && layout.numbers.size() == 1;
  }

  // A mirror has its class's statics. A chunk has its stack, and a bit for each possible reference.
  int64_t VaryingPart(heap::Ref object, const heap::Layout& layout) const {
    if (IsChunk(layout)) {
      const int64_t words =
          std::max<int64_t>(image_.Number(object, {.slot = layout.numbers[0]}), 0);
      return 8 * (words + (words * 8 / reference_bytes_ + 63) / 64);
    }
    const heap::ClassInfo* const type = image_.Mirrored(object);
    if (type == nullptr) return 0;
    int64_t bytes = 0;
    for (const heap::FieldInfo& field : type->fields) {
      if (!field.is_static) continue;
      const size_t letter = kTypeLetters.find(field.descriptor.front());
      bytes += IsPrimitive(letter) ? PrimitiveBytes(letter) : reference_bytes_;
    }
    return image_.Aligned(bytes);
  }

  // Concurrent collectors leave garbage between objects, and so a gap after many a class's only
  // one.
  bool IsCompacted() const {
    int64_t classes = 0;
    int64_t loose = 0;
    for (size_t i = 0; i < layouts_.size(); ++i) {
      if (!IsFixed(i)) continue;
      ++classes;
      loose += ExtraOf(i) > kTooSmallForAnObject && ExtraOf(i) < kLeastPadding ? 1 : 0;
    }
    return loose * 30 < classes;
  }

  // The part that does not vary is what most gaps have or, amid garbage, the least that many have.
  void SizeVarying(bool addresses) {
    std::map<std::pair<heap::Layout*, int64_t>, int64_t, std::greater<>> votes;
    for (const auto& [object, gap] : gaps_.of_varying) {
      heap::Layout& layout = layouts_[image_.ClassOf(object)->layout];
      const int64_t fixed = gap - VaryingPart(object, layout);
      if (addresses && fixed >= layout.bytes && fixed <= layout.bytes + kMostHiddenBytes)
        ++votes[{&layout, fixed}];
    }
    const int64_t share = IsCompacted() ? 2 : 10;
    for (const auto& [choice, count] : votes) {
      if (count > 1 && count * share >= gaps_.objects[choice.first->info->layout])
        choice.first->bytes = choice.second;
    }
    for (const auto& [object, gap] : gaps_.of_varying) {
      const heap::Layout& layout = image_.LayoutOf(object);
      const int64_t bytes = layout.bytes + VaryingPart(object, layout);
      image_.SetBytes(object, addresses && gap <= bytes + kTooSmallForAnObject ? gap : bytes);
    }
  }

  std::vector<uint32_t> PackedSizes(bool fills_holes) const {
    std::vector<uint32_t> sizes;
    for (const heap::ClassInfo& type : image_.classes()) {
      FieldPacking packing(header_bytes_, reference_bytes_, fills_holes);
      Pack(type, packing);
      sizes.push_back(image_.Aligned(packing.bytes()));
    }
    return sizes;
  }

  void Pack(const heap::ClassInfo& type, FieldPacking& packing) const {
    if (type.super != nullptr) Pack(*type.super, packing);
    if (const ClassRecord* record = classes_[type.layout].record) packing.AddClass(record->fields);
  }

  int64_t Agreeing(const std::vector<uint32_t>& sizes) const {
    int64_t count = 0;
    for (size_t i = 0; i < sizes.size(); ++i) count += sizes[i] == gaps_.least[i] ? 1 : 0;
    return count;
  }

  // The JDK's own classes may, and so may what inherits their fields.
  bool MayHideFields(const heap::ClassInfo& type) const {
    const heap::ClassInfo* owner = &type;
    while (owner != nullptr && !owner->jdk) owner = owner->super;
    return owner == &type || (owner != nullptr && classes_[owner->layout].value_bytes > 0);
  }

  bool IsFixed(size_t position) const {
    return layouts_[position].kind == heap::Layout::kInstance && !layouts_[position].varies &&
           gaps_.objects[position] > 0;
  }

  int64_t ExtraOf(size_t position) const {
    return gaps_.least[position] - layouts_[position].bytes;
  }

  void ForEachFamily(size_t position, auto&& visit) const {
    for (const auto* owner = layouts_[position].info; owner != nullptr; owner = owner->super) {
      if (owner->jdk && IsFixed(position)) visit(owner->layout);
    }
  }

  // What the JVM adds to a class, it adds to every object of it and of its subclasses. One gap
  // alone may as well be that of a neighbour that is not in the dump.
  std::vector<int64_t> HiddenBytes() const {
    std::vector<bool> packed(layouts_.size());
    const bool compacted = IsCompacted();
    if (compacted) packed = SeenPacked(*outline_.ids, image_, gaps_);
    std::vector<Family> families(layouts_.size());
    for (size_t i = 0; i < layouts_.size(); ++i) {
      families[i].concurrent =
          compacted && layouts_[i].info->name.starts_with("java/util/concurrent/");
      ForEachFamily(i, [&](size_t owner) {
        families[owner].extra = std::min(families[owner].extra, ExtraOf(i));
      });
    }
    for (size_t i = 0; i < layouts_.size(); ++i) {
      ForEachFamily(i, [&](size_t owner) {
        Family& family = families[owner];
        family.objects += gaps_.objects[i];
        if (ExtraOf(i) > family.extra + image_.Aligned(1)) return;
        ++family.classes_alike;
        family.packed |= packed[i];
      });
    }
    std::vector<int64_t> hidden(layouts_.size());
    for (size_t i = 0; i < layouts_.size(); ++i) {
      ForEachFamily(i, [&](size_t owner) {
        if (families[owner].IsProof()) hidden[i] = std::max(hidden[i], families[owner].extra);
      });
    }
    return hidden;
  }

  void AddHiddenFields() {
    const std::vector<int64_t> hidden = HiddenBytes();
    for (size_t i = 0; i < layouts_.size(); ++i) {
      if (!IsFixed(i)) continue;
      heap::Layout& layout = layouts_[i];
      layout.bytes += hidden[i];
      if (ExtraOf(i) <= (hidden[i] > 0 ? image_.Aligned(1) : kTooSmallForAnObject)) {
        layout.bytes = gaps_.least[i];
      } else if (MayHideFields(*layout.info)) {
        facts_.unmeasured_objects += gaps_.objects[i];
      }
    }
  }

  const Outline& outline_;
  const ClassTable& classes_;
  heap::Image& image_;
  std::vector<heap::Layout>& layouts_;
  uint32_t header_bytes_ = 0;
  uint32_t reference_bytes_ = 0;
  Gaps gaps_;
  SizeFacts facts_;
};

}  // namespace

SizeFacts SetSizes(const Outline& outline, const ClassTable& classes, heap::Image& image) {
  return Sizer(outline, classes, image).Run();
}

}  // namespace weft::hprof
