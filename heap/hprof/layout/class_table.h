#ifndef WEFT_HEAP_HPROF_LAYOUT_CLASS_TABLE_H_
#define WEFT_HEAP_HPROF_LAYOUT_CLASS_TABLE_H_

#include <array>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "heap/dominators/image.h"
#include "heap/hprof/records/outline.h"

namespace weft::hprof {

// How to read one class's objects. An instance's values end with its oldest superclass's, so a
// field's *distance* from their end is the same in every subclass. That is a number's slot.
struct DumpedClass {
  const ClassRecord* record = nullptr;  // Null for one that the dump lacks.
  uint32_t value_bytes = 0;
  std::vector<uint32_t> references;  // The distance of each slot. 0 for one that is not followed.
  uint32_t referent = 0;             // The distance of a reference's target.
  // For a finalizer's reference: the slots of its target and of its link in the queue of dead
  // objects, and that link's distance. Once it is in that queue, the reference is what keeps the
  // object.
  uint32_t referent_slot = 0;
  uint32_t next_slot = 0;
  uint32_t finalizing = 0;
  std::vector<uint64_t> mirror_slots;  // The ids in those of its mirror.
};

// Describes a dump's classes to an image. Their positions are the same in both.
class ClassTable {
 public:
  // It borrows the outline's classes and strings.
  static absl::StatusOr<ClassTable> Make(const Outline& outline, heap::Image& image);

  const DumpedClass& operator[](size_t position) const { return classes_[position]; }
  size_t size() const { return classes_.size(); }

  // An object of a class that the dump lacks is given one without fields.
  uint32_t PositionOf(const ObjectRecord& object) const {
    if (object.tag == kPrimitiveArray) return primitive_arrays_[object.class_id];
    const auto found = by_id_.find(object.class_id);
    if (found != by_id_.end()) return found->second;
    return object.tag == kInstance ? unknown_ : unknown_array_;
  }
  uint32_t class_class() const { return class_class_; }
  uint32_t primitive_array(uint8_t type) const { return primitive_arrays_[type]; }
  bool IsUnknown(uint32_t position) const {
    return position == unknown_ || position == unknown_array_;
  }

  // Of the boot loader's classes.
  std::optional<uint32_t> Named(std::string_view name) const;
  // An id, an `int` or a `long`.
  std::optional<uint64_t> Static(std::string_view class_name, std::string_view field) const;
  std::optional<uint32_t> WithId(uint64_t id) const;

 private:
  ClassTable(const Outline& outline, heap::Image& image) : outline_(&outline), image_(&image) {}

  uint32_t Add(std::string_view name, const ClassRecord* record);
  uint32_t NamedOrAdded(std::string_view name);
  void NoteLoaders();
  absl::Status LayOutAll();
  void LayOut(uint32_t position);
  void LayOutMirror(uint32_t position);

  const Outline* outline_;
  heap::Image* image_;
  std::vector<DumpedClass> classes_;
  absl::flat_hash_map<uint64_t, uint32_t> by_id_;
  absl::flat_hash_map<std::string_view, uint32_t> by_name_;
  std::array<uint32_t, kLong + 1> primitive_arrays_{};
  uint32_t class_class_ = 0;
  uint32_t unknown_ = 0;
  uint32_t unknown_array_ = 0;
  bool fields_reversed_ = false;
};

// The field of that name that the class or a superclass declares, or null.
const heap::FieldInfo* FieldNamed(const heap::ClassInfo& type, std::string_view name);

}  // namespace weft::hprof

#endif  // WEFT_HEAP_HPROF_LAYOUT_CLASS_TABLE_H_
