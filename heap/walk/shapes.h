#ifndef WEFT_HEAP_WALK_SHAPES_H_
#define WEFT_HEAP_WALK_SHAPES_H_

#include <cstdint>
#include <deque>
#include <optional>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "heap/bound_table.h"
#include "heap/classes.h"
#include "heap/walk/steps.h"

// What a class means to a walk. Nothing here lists collections: a collection's parts are the
// classes nested in it and the arrays that it and they hold, whoever wrote it.
namespace weft::heap {

struct ShapeField {
  uint32_t slot = 0;
  StepId step = Steps::kNone;
  bool link = false;  // It leads to more of the same structure.
  bool content = false;
  // Where it led last, and from which node. Objects of one class come in long runs.
  mutable uint32_t from = 0;
  mutable uint32_t to = 0;
};

// A bound, and where to read its limit.
struct ShapeBound {
  const Bound* bound = nullptr;
  StepId step = Steps::kNone;  // To the bounded structure, unless that is the owner.
  const FieldInfo* limit = nullptr;
  Ref statics = 0;  // The mirror that has `limit`, if it is static.
};

struct Shape {
  enum Kind : uint8_t {
    kInstance,
    kPrimitiveArray,
    kObjectArray,
    kMirror,
    kStackChunk,
    kSoftReference,
    kWeakReference,  // Or a phantom one.
    kFinalReference,
  };

  Kind kind = kInstance;
  bool part = false;       // For an array: its elements are parts.
  bool has_parts = false;  // A collection, or a buffer such as a `StringBuilder`.
  // Its links to the other cleaners. These lead from any open file to much that has a better owner.
  std::vector<uint32_t> cleaner_links;
  std::vector<ShapeField> fields;    // The strong ones.
  const FieldInfo* gauge = nullptr;  // Where it counts its entries.
  std::vector<ShapeBound> bounds;
  // The slots of a reference.
  uint32_t referent = 0;
  uint32_t queue = 0;
  uint32_t next = 0;
};

// Whether a walk may read the field for a number of entries.
bool MayBeGauge(const FieldInfo& field);

class Shapes {
 public:
  Shapes(ClassSource& source, const BoundTable& bounds, Steps& steps);

  const Shape& Of(ClassInfo& type) { return type.shape != nullptr ? *type.shape : Make(type); }
  // The static fields that a class declares, and their bounds.
  const std::vector<FieldInfo>& FieldsOf(ClassInfo& type) { return Described(type).fields; }
  StepId StaticStep(const ClassInfo& type, const FieldInfo& field);
  std::vector<ShapeBound> StaticBounds(ClassInfo& type);

  // Whether no other loaded class has its name.
  bool IsUnique(const ClassInfo& type) const;
  // Empty if it is not known. Zero or less if this owner has no such bound.
  std::optional<int64_t> Limit(const ShapeBound& bound, Ref owner);

 private:
  ClassInfo& Described(ClassInfo& type);
  const Shape& Make(ClassInfo& type);
  bool IsPart(std::string_view name) const;
  bool IsLink(ClassInfo& owner, const FieldInfo& field, const Shape& shape);
  const FieldInfo* Find(ClassInfo& type, std::string_view name, ClassInfo** owner = nullptr);
  const FieldInfo* FindGauge(ClassInfo& type);
  void AddFields(ClassInfo& owner, Shape& shape);
  void AddBounds(ClassInfo& type, ClassInfo& owner, Shape& shape);
  ShapeBound Resolve(ClassInfo& type, const Bound& bound, StepId step);

  ClassSource& source_;
  const BoundTable& bounds_;
  Steps& steps_;
  absl::flat_hash_set<std::string_view> collections_;
  absl::flat_hash_map<std::string_view, int> namesakes_;  // Of the classes that may be unloaded.
  std::deque<Shape> shapes_;
};

}  // namespace weft::heap

#endif  // WEFT_HEAP_WALK_SHAPES_H_
