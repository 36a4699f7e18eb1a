#include "heap/hprof/layout/field_types.h"

#include <mutex>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "classfile/descriptor.h"

namespace weft::hprof {
namespace {

using heap::ClassInfo;

// Of each class in each part: its first objects, then one in so many, and any that fills a new
// slot.
constexpr uint32_t kSampleStep = 256;

bool Inherits(const ClassInfo* type, const ClassInfo* from) {
  while (type != nullptr && type != from) type = type->super;
  return type != nullptr;
}

// Null stands for `Object`. All arrays of objects are alike to a walk.
const ClassInfo* CommonClass(const ClassInfo* a, const ClassInfo* b) {
  if (a == nullptr || b == nullptr) return nullptr;
  if (a->name.starts_with('[') && b->name.starts_with('['))
    return (a->name.size() == 2) == (b->name.size() == 2) ? a : nullptr;
  while (a != nullptr && !Inherits(b, a)) a = a->super;
  return a;
}

// By a class and a slot.
using SeenTypes = absl::flat_hash_map<std::pair<const ClassInfo*, uint32_t>, const ClassInfo*>;

void See(const ClassInfo* owner, uint32_t slot, const ClassInfo* target, SeenTypes& seen) {
  const auto [entry, added] = seen.try_emplace({owner, slot}, target);
  if (entry->second != target) entry->second = CommonClass(entry->second, target);
}

SeenTypes SamplePart(const heap::Image& image, heap::Ref first, heap::Ref end) {
  struct Tally {
    uint32_t objects = 0;
    uint32_t slots_filled = 0;
  };
  std::vector<Tally> tallies(image.layouts().size());
  SeenTypes seen;
  for (heap::Ref object = first; object < end; ++object) {
    const uint32_t head = image.Head(object);
    const heap::Layout& layout = image.layouts()[head >> heap::Image::kLowBits];
    if (layout.kind != heap::Layout::kInstance) continue;
    Tally& tally = tallies[head >> heap::Image::kLowBits];
    const uint32_t filled = tally.slots_filled | (head & heap::Image::kLow);
    const bool fills_more = std::exchange(tally.slots_filled, filled) != filled;
    ++tally.objects;
    if (tally.objects > kSampleStep && tally.objects % kSampleStep != 0 && !fills_more) continue;
    for (const ClassInfo* owner = layout.info; owner != nullptr; owner = owner->super) {
      for (const heap::FieldInfo& field : owner->fields) {
        if (field.is_static || !classfile::IsReference(field.descriptor)) continue;
        if (const heap::Ref target = image.Field(object, field.slot))
          See(owner, field.slot, image.ClassOf(target), seen);
      }
    }
  }
  return seen;
}

}  // namespace

std::deque<std::string> InferFieldTypes(heap::Image& image) {
  SeenTypes seen;
  std::mutex mutex;
  image.InParts([&](heap::Ref first, heap::Ref end) {
    const SeenTypes part = SamplePart(image, first, end);
    const std::lock_guard lock(mutex);
    for (const auto& [field, target] : part) See(field.first, field.second, target, seen);
  });
  std::deque<std::string> descriptors;
  for (ClassInfo& owner : image.classes()) {
    for (heap::FieldInfo& field : owner.fields) {
      if (!classfile::IsReference(field.descriptor)) continue;
      const ClassInfo* target = nullptr;
      if (!field.is_static) {
        if (const auto found = seen.find({&owner, field.slot}); found != seen.end())
          target = found->second;
      } else if (const heap::Ref value = image.Field(owner.mirror, field.slot)) {
        target = image.ClassOf(value);
      }
      if (target == nullptr) continue;
      if (owner.super != nullptr && Inherits(target, &owner)) target = &owner;
      field.descriptor = descriptors.emplace_back(classfile::DescriptorOf(target->name));
    }
  }
  return descriptors;
}

}  // namespace weft::hprof
