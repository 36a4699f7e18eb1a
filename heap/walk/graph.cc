#include "heap/walk/graph.h"

#include "heap/walk/walker.h"

namespace weft::heap {

Ref Graph::AddObject() {
  objects_.emplace_back();
  return objects_.size() - 1;
}

void Graph::SetObject(Ref object, Ref mirror, int64_t bytes, uint32_t length) {
  objects_[object].mirror = mirror;
  objects_[object].words = bytes / kWordBytes;
  objects_[object].length = length;
}

ClassInfo& Graph::AddClass(ClassInfo type) {
  type.mirror = AddObject();
  return classes_.emplace_back(std::move(type));
}

void Graph::AddReference(Ref from, uint32_t slot, Ref to) {
  unsorted_.emplace_back(from, Edge{slot, static_cast<uint32_t>(to)});
  ++objects_[from].first_edge;  // Until they are sorted, it counts them.
}

void Graph::AddNumber(Ref object, uint32_t slot, int64_t value) {
  if (value != 0) numbers_.push_back({static_cast<uint32_t>(object), slot, value});
}

void Graph::SortByObject() {
  objects_.emplace_back();
  uint32_t end = 0;
  for (Object& object : objects_) object.first_edge = end += object.first_edge;
  edges_.resize(end);
  for (; !unsorted_.empty(); unsorted_.pop_back()) {
    edges_[--objects_[unsorted_.back().first].first_edge] = unsorted_.back().second;
  }
  for (size_t object = 0; object + 1 < objects_.size(); ++object) {
    const std::span edges(edges_.data() + objects_[object].first_edge,
                          edges_.data() + objects_[object + 1].first_edge);
    if (!std::ranges::is_sorted(edges, {}, &Edge::slot))
      std::ranges::stable_sort(edges, {}, &Edge::slot);
  }
  std::ranges::sort(numbers_, {}, &NumberField::object);
}

int64_t Graph::Number(Ref object, const FieldInfo& field) {
  for (auto number = std::ranges::lower_bound(numbers_, object, {}, &NumberField::object);
       number != numbers_.end() && number->object == object; ++number) {
    if (number->slot == field.slot + FirstSlot(object)) return number->value;
  }
  return 0;
}

std::optional<WalkResult> Graph::Walk(const WalkRequest& request) {
  SortByObject();
  marks_.resize(objects_.size());
  return Walker(*this, request).Run();
}

}  // namespace weft::heap
