#include "heap/walk/shapes.h"

#include <algorithm>
#include <array>

#include "classfile/descriptor.h"
#include "heap/class_names.h"

namespace weft::heap {
namespace {

// What the JDK, Clojure and most libraries call a collection's number of entries. A wrong guess
// shows, as a figure larger than the structure could hold.
constexpr std::array<std::string_view, 5> kGaugeNames = {"size", "count", "elementCount", "cnt",
                                                         "_count"};

bool IsPrimitiveArray(std::string_view type) { return type.size() == 2 && type.front() == '['; }

bool IsNumber(const FieldInfo& field) { return field.descriptor == "I" || field.descriptor == "J"; }

bool IsCleanerLink(std::string_view owner, std::string_view field) {
  return (owner == "jdk/internal/ref/PhantomCleanable" || owner == "jdk/internal/ref/Cleaner" ||
          owner == "sun/misc/Cleaner") &&
         field != "thunk";
}

Shape::Kind KindOf(std::string_view name) {
  if (!name.starts_with('j')) return Shape::kInstance;
  if (name == "java/lang/Class") return Shape::kMirror;
  if (name == "jdk/internal/vm/StackChunk") return Shape::kStackChunk;
  if (name == "java/lang/ref/SoftReference") return Shape::kSoftReference;
  if (name == "java/lang/ref/FinalReference") return Shape::kFinalReference;
  return name == "java/lang/ref/Reference" ? Shape::kWeakReference : Shape::kInstance;
}

}  // namespace

bool MayBeGauge(const FieldInfo& field) {
  return field.descriptor == "I" && std::ranges::count(kGaugeNames, field.name) > 0;
}

Shapes::Shapes(ClassSource& source, const BoundTable& bounds, Steps& steps)
    : source_(source), bounds_(bounds), steps_(steps) {
  for (const ClassInfo& type : source.classes()) {
    if (type.collection) collections_.insert(type.name);
    if (!type.permanent) ++namesakes_[StableName(type.name)];
  }
}

bool Shapes::IsUnique(const ClassInfo& type) const {
  const auto found = namesakes_.find(StableName(type.name));
  return type.permanent || found == namesakes_.end() || found->second == 1;
}

ClassInfo& Shapes::Described(ClassInfo& type) {
  if (!std::exchange(type.described, true)) source_.Describe(type);
  return type;
}

bool Shapes::IsPart(std::string_view name) const {
  const size_t nested = name.find('$');
  if (nested == name.npos || collections_.contains(name)) return false;
  for (size_t end = nested; end != name.npos; end = name.find('$', end + 1)) {
    if (collections_.contains(name.substr(0, end))) return name.substr(end, 2) != "$$";
  }
  return false;
}

const FieldInfo* Shapes::Find(ClassInfo& type, std::string_view name, ClassInfo** owner) {
  for (ClassInfo* next = &type; next != nullptr; next = next->super) {
    const auto found = std::ranges::find(Described(*next).fields, name, &FieldInfo::name);
    if (found == next->fields.end()) continue;
    if (owner != nullptr) *owner = next;
    return &*found;
  }
  return nullptr;
}

const FieldInfo* Shapes::FindGauge(ClassInfo& type) {
  const FieldInfo* gauge = nullptr;
  bool buffer = false;
  for (ClassInfo* next = &type; next != nullptr; next = next->super) {
    for (const FieldInfo& field : Described(*next).fields) {
      if (field.is_static) continue;
      buffer |= IsPrimitiveArray(field.descriptor);
      if (MayBeGauge(field)) gauge = &field;
    }
  }
  return type.collection || buffer ? gauge : nullptr;
}

bool Shapes::IsLink(ClassInfo& owner, const FieldInfo& field, const Shape& shape) {
  const std::string_view target = classfile::ClassNameOf(field.descriptor);
  if (IsPrimitiveArray(target)) return shape.has_parts;
  const bool inside = owner.collection || IsPart(owner.name);
  if (inside && (target.starts_with('[') || IsPart(target))) return true;
  // A chain or a tree.
  for (const ClassInfo* next = &owner; next->super != nullptr; next = next->super) {
    if (next->name == target) return true;
  }
  return false;
}

void Shapes::AddFields(ClassInfo& owner, Shape& shape) {
  const bool is_reference = owner.name == "java/lang/ref/Reference";
  const bool part = IsPart(owner.name);
  for (const FieldInfo& field : owner.fields) {
    if (field.is_static || !classfile::IsReference(field.descriptor)) continue;
    if (is_reference) {
      if (field.name == "referent") shape.referent = field.slot;
      if (field.name == "queue") shape.queue = field.slot;
      if (field.name == "next") shape.next = field.slot;
      // The collector threads its own lists through `discovered`.
      if (field.name == "referent" || field.name == "discovered") continue;
    }
    if (IsCleanerLink(owner.name, field.name)) {
      shape.cleaner_links.push_back(field.slot);
      continue;
    }
    const StepId step =
        steps_.Add({part ? StepKind::kContent : StepKind::kField, StableName(owner.name),
                    field.name, owner.jdk || owner.collection || part});
    shape.fields.push_back({field.slot, step, IsLink(owner, field, shape), part});
  }
}

ShapeBound Shapes::Resolve(ClassInfo& type, const Bound& bound, StepId step) {
  ClassInfo* owner = nullptr;
  const FieldInfo* const limit =
      bound.limit_field.empty() ? nullptr : Find(type, bound.limit_field, &owner);
  if (limit == nullptr || !IsNumber(*limit)) return {&bound, step};
  return {&bound, step, limit, limit->is_static ? owner->mirror : 0};
}

void Shapes::AddBounds(ClassInfo& type, ClassInfo& owner, Shape& shape) {
  for (const Bound& bound : bounds_.Of(owner.name)) {
    if (!bound.method.empty()) continue;
    StepId step = Steps::kNone;
    if (!bound.field.empty()) {
      const FieldInfo* const field = Find(owner, bound.field);
      if (field == nullptr || field->is_static) continue;
      const auto found = std::ranges::find(shape.fields, field->slot, &ShapeField::slot);
      if (found == shape.fields.end()) continue;
      if (!found->link) step = found->step;
    }
    shape.bounds.push_back(Resolve(type, bound, step));
  }
}

StepId Shapes::StaticStep(const ClassInfo& type, const FieldInfo& field) {
  return steps_.Add({StepKind::kStatic, StableName(type.name), field.name, false});
}

std::vector<ShapeBound> Shapes::StaticBounds(ClassInfo& type) {
  std::vector<ShapeBound> found;
  for (const Bound& bound : bounds_.Of(type.name)) {
    ClassInfo* owner = nullptr;
    const FieldInfo* const field = bound.field.empty() ? nullptr : Find(type, bound.field, &owner);
    if (field == nullptr || !field->is_static) continue;
    ShapeBound& resolved = found.emplace_back(Resolve(type, bound, StaticStep(*owner, *field)));
    if (resolved.statics == 0) resolved.limit = nullptr;
  }
  return found;
}

std::optional<int64_t> Shapes::Limit(const ShapeBound& bound, Ref owner) {
  if (bound.bound->limit_field.empty()) return bound.bound->limit;
  if (bound.limit == nullptr) return 0;
  return source_.Number(bound.statics != 0 ? bound.statics : owner, *bound.limit);
}

const Shape& Shapes::Make(ClassInfo& type) {
  Shape& shape = shapes_.emplace_back();
  type.shape = &shape;
  if (type.name.starts_with('[')) {
    shape.kind = IsPrimitiveArray(type.name) ? Shape::kPrimitiveArray : Shape::kObjectArray;
    shape.part = IsPart(classfile::ClassNameOf(type.name.substr(1)));
    return shape;
  }
  shape.part = IsPart(type.name);
  shape.gauge = FindGauge(type);
  shape.has_parts = type.collection || shape.gauge != nullptr || type.name == "java/lang/String";
  for (ClassInfo* owner = &type; owner != nullptr; owner = owner->super) {
    if (shape.kind == Shape::kInstance) shape.kind = KindOf(owner->name);
    AddFields(*owner, shape);
  }
  for (ClassInfo* owner = &type; owner != nullptr; owner = owner->super) {
    AddBounds(type, *owner, shape);
  }
  return shape;
}

}  // namespace weft::heap
