#include "heap/hprof/fill_image.h"

#include <algorithm>
#include <array>
#include <span>

#include "base/status_macros.h"
#include "heap/hprof/records/reading.h"
#include "heap/hprof/records/segment.h"

namespace weft::hprof {
namespace {

using heap::Image;

// Takes the words of one record, and only counts them.
class WordCounter {
 public:
  WordCounter(Image& image, const ObjectIds&) : image_(image) {}

  void Start(heap::Ref) { words_ = 1; }
  void AddReference(uint64_t) { ++words_; }
  void AddWord(uint32_t) { ++words_; }
  bool Finish(heap::Ref object, uint32_t) {
    image_.Reserve(object, words_);
    return true;
  }

 private:
  Image& image_;
  uint64_t words_ = 0;
};

class WordWriter {
 public:
  WordWriter(Image& image, const ObjectIds& ids) : image_(image), ids_(ids) {}
  WordWriter(const WordWriter&) = delete;
  WordWriter& operator=(const WordWriter&) = delete;
  ~WordWriter() {
    for (const auto& [word, lookup] : waiting_) {
      if (word != nullptr) *word = lookup.Finish();
    }
  }

  void Start(heap::Ref object) {
    record_ = image_.Record(object);
    words_ = 1;
  }
  // References lead all over the heap, so each waits while its number is fetched.
  void AddReference(uint64_t id) {
    if (words_++ >= record_.size() || id == 0) return;
    auto& [word, lookup] = waiting_[references_++ % waiting_.size()];
    if (word != nullptr) *word = lookup.Finish();
    word = &record_[words_ - 1];
    lookup = ids_.Start(id, hint_);
  }
  void AddWord(uint32_t word) {
    if (words_ < record_.size()) record_[words_] = word;
    ++words_;
  }
  bool Finish(heap::Ref, uint32_t head) {
    if (words_ != record_.size()) return false;
    record_.front() = head;
    return true;
  }

 private:
  Image& image_;
  const ObjectIds& ids_;
  ObjectIds::Hint hint_;
  std::span<uint32_t> record_;
  std::array<std::pair<uint32_t*, ObjectIds::Lookup>, 16> waiting_{};
  size_t references_ = 0;
  uint64_t words_ = 0;
};

// Turns objects into the records that image.h describes.
template <typename Words>
class Encoder {
 public:
  Encoder(const MappedFile& file, const Outline& outline, const ClassTable& classes, Image& image)
      : file_(file),
        bytes_(outline.bytes),
        classes_(classes),
        layouts_(image.layouts()),
        words_(image, *outline.ids) {}

  bool operator()(const ObjectRecord& object, heap::Ref number) {
    const uint32_t position = PositionOf(object);
    const heap::Layout& layout = layouts_[position];
    if (layout.kind != object.tag - kInstance) return false;
    words_.Start(number);
    uint32_t low = 0;
    if (object.tag == kInstance) {
      const DumpedClass& type = classes_[position];
      if (object.end - object.first != type.value_bytes && type.record != nullptr) return false;
      low = AddFields(object, type, layout);
    } else {
      if (object.tag == kObjectArray) AddElements(object);
      low = std::min(object.length, Image::kLow);
      if (low == Image::kLow) words_.AddWord(object.length);
    }
    return words_.Finish(number, position << Image::kLowBits | low);
  }

  void AddMirror(const DumpedClass& type, heap::Ref mirror) {
    words_.Start(mirror);
    const uint32_t low =
        AddSlots(type.mirror_slots.size(), [&](size_t slot) { return type.mirror_slots[slot]; });
    for (uint32_t i = 0; i < layouts_[classes_.class_class()].tail; ++i) words_.AddWord(0);
    words_.Finish(mirror, classes_.class_class() << Image::kLowBits | low);
  }

 private:
  static constexpr size_t kRecent = 64;

  uint32_t PositionOf(const ObjectRecord& object) {
    if (object.tag == kPrimitiveArray) return classes_.primitive_array(object.class_id);
    auto& [id, position] = recent_[object.class_id * 0x9E3779B97F4A7C15 >> 58];
    if (id != object.class_id || id == 0 || classes_.IsUnknown(position)) {
      id = object.class_id;
      position = classes_.PositionOf(object);
    }
    return position;
  }

  uint32_t AddSlots(size_t count, auto&& id_in) {
    uint32_t present = 0;
    for (size_t slot = 0; slot < count; ++slot) {
      const uint64_t id = id_in(slot);
      if (slot < Image::kLowBits) {
        if (id == 0) continue;
        present |= 1U << slot;
      }
      words_.AddReference(id);
    }
    return present;
  }

  uint32_t AddFields(const ObjectRecord& object, const DumpedClass& type,
                     const heap::Layout& layout) {
    const uint64_t end = object.end;
    const uint32_t present = AddSlots(type.references.size(), [&](size_t slot) -> uint64_t {
      if (type.references[slot] != 0) [[likely]]
        return bytes_.Id(end - type.references[slot]);
      // What the dump's own collection has just found dead links to itself. It is no backlog.
      const uint64_t next = type.finalizing == 0 ? 0 : bytes_.Id(end - type.finalizing);
      if (next == 0 || next == object.id) return 0;
      if (slot == type.referent_slot) return bytes_.Id(end - type.referent);
      return slot == type.next_slot ? next : 0;
    });
    for (const uint32_t distance : layout.numbers) words_.AddWord(bytes_.U4(end - distance));
    if (type.referent != 0) words_.AddReference(bytes_.Id(end - type.referent));
    return present;
  }

  void AddElements(const ObjectRecord& array) {
    for (uint64_t first = array.first; first < array.end; first += kStretchBytes) {
      const uint64_t end = std::min(first + kStretchBytes, array.end);
      for (uint64_t at = first; at + bytes_.id_bytes <= end; at += bytes_.id_bytes) {
        if (const uint64_t id = bytes_.Id(at); id != 0) words_.AddReference(id);
      }
      if (end < array.end) file_.Release(first, end);
    }
  }

  const MappedFile& file_;
  const Bytes bytes_;
  const ClassTable& classes_;
  const std::span<const heap::Layout> layouts_;
  Words words_;
  std::array<std::pair<uint64_t, uint32_t>, kRecent> recent_{};  // Ids of classes, and positions.
};

template <typename Words>
absl::Status Encode(const MappedFile& file, const Outline& outline, const ClassTable& classes,
                    const std::function<void(double)>& progress, Image& image) {
  const auto make = [&] { return Encoder<Words>(file, outline, classes, image); };
  Encoder<Words> encoder = make();
  for (const heap::ClassInfo& type : image.classes()) {
    if (type.mirror != 0) encoder.AddMirror(classes[type.layout], type.mirror);
  }
  return ForEachObject(file, outline, outline.stretches, progress, make);
}

}  // namespace

absl::Status FillImage(const MappedFile& file, const Outline& outline, const ClassTable& classes,
                       Scratch& scratch, const std::function<void(double)>& progress,
                       Image& image) {
  WEFT_RETURN_IF_ERROR(image.Begin(outline.objects, scratch));
  WEFT_RETURN_IF_ERROR(Encode<WordCounter>(
      file, outline, classes, [&](double share) { progress(share / 3); }, image));
  WEFT_RETURN_IF_ERROR(image.MakeRoom(scratch));
  return Encode<WordWriter>(
      file, outline, classes, [&](double share) { progress((1 + 2 * share) / 3); }, image);
}

}  // namespace weft::hprof
