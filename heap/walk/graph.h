#ifndef WEFT_HEAP_WALK_GRAPH_H_
#define WEFT_HEAP_WALK_GRAPH_H_

#include <algorithm>
#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "heap/classes.h"
#include "heap/walk/shapes.h"
#include "heap/walk/walk.h"

namespace weft::heap {

// A copy of a heap's references, for where the heap itself cannot be read. Objects are numbered
// from 1, and may be told of in any order.
class Graph final : public ClassSource {
 public:
  // The slot of what a class or a stack keeps without a field.
  static constexpr uint32_t kImpliedSlot = UINT32_MAX;

  explicit Graph(std::function<void(ClassInfo&)> describe) : describe_(std::move(describe)) {}

  Ref AddObject();
  void SetObject(Ref object, Ref mirror, int64_t bytes, uint32_t length);
  bool IsSet(Ref object) const { return objects_[object].mirror != 0; }
  // Before any other object. It numbers the mirror.
  ClassInfo& AddClass(ClassInfo type);
  // `slot` is an index, or a field's own plus the `layout` of the object's class.
  void AddReference(Ref from, uint32_t slot, Ref to);
  void AddNumber(Ref object, uint32_t slot, int64_t value);

  // Once only.
  std::optional<WalkResult> Walk(const WalkRequest& request);

  // For the `Walker`.
  std::deque<ClassInfo>& classes() override { return classes_; }
  void Describe(ClassInfo& type) override { describe_(type); }
  int64_t Number(Ref object, const FieldInfo& field) override;
  bool Mark(Ref object) { return IsSet(object) && !IsMarked(object) && (marks_[object] = true); }
  bool IsMarked(Ref object) const { return marks_[object]; }
  void Prefetch(Ref object) const { __builtin_prefetch(&objects_[object]); }
  ClassInfo* ClassOf(Ref object) { return Mirrored(objects_[object].mirror); }
  ClassInfo* Mirrored(Ref mirror) {
    return mirror - 1 < classes_.size() ? &classes_[mirror - 1] : nullptr;
  }
  int64_t Bytes(Ref object, const ClassInfo&, const Shape&) const {
    return int64_t{objects_[object].words} * kWordBytes;
  }
  uint32_t Length(Ref object) const { return objects_[object].length; }
  Ref Field(Ref object, uint32_t slot) {
    slot += FirstSlot(object);
    const std::span<const Edge> edges = From(object, slot);
    return !edges.empty() && edges.front().slot == slot ? edges.front().to : 0;
  }
  Ref Referent(Ref reference, uint32_t slot) { return Field(reference, slot); }
  void ForEachElement(Ref array, uint32_t first, uint32_t end, auto&& visit) const {
    for (const Edge& edge : From(array, first)) {
      if (edge.slot >= end) break;
      visit(edge.to);
    }
  }
  void ForEachImplied(Ref object, const Shape&, auto&& visit) const {
    for (const Edge& edge : From(object, kImpliedSlot)) visit(edge.to);
  }

 private:
  static constexpr int kWordBytes = 8;

  struct Object {
    uint32_t mirror = 0;
    uint32_t words = 0;
    uint32_t length = 0;
    uint32_t first_edge = 0;
  };

  struct Edge {
    uint32_t slot = 0;
    uint32_t to = 0;
  };

  struct NumberField {
    uint32_t object = 0;
    uint32_t slot = 0;
    int64_t value = 0;
  };

  void SortByObject();
  uint32_t FirstSlot(Ref object) { return IsSet(object) ? ClassOf(object)->layout : 0; }
  // The object's references from this slot on.
  std::span<const Edge> From(Ref object, uint32_t slot) const {
    const Edge* const first = edges_.data() + objects_[object].first_edge;
    const Edge* const end = edges_.data() + objects_[object + 1].first_edge;
    return {std::ranges::lower_bound(first, end, slot, {}, &Edge::slot), end};
  }

  const std::function<void(ClassInfo&)> describe_;
  std::deque<ClassInfo> classes_;
  std::deque<Object> objects_{1};
  std::deque<std::pair<uint32_t, Edge>> unsorted_;
  std::vector<Edge> edges_;
  std::deque<NumberField> numbers_;
  std::vector<bool> marks_;
};

}  // namespace weft::heap

#endif  // WEFT_HEAP_WALK_GRAPH_H_
