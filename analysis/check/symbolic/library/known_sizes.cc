#include "analysis/check/symbolic/library/known_sizes.h"

#include <algorithm>

#include "analysis/check/symbolic/state/comparisons.h"

namespace weft::check {
namespace {

NodeId Some(Heap& heap) { return heap.Add(Node::Between(1, Node::kMost)); }

// Equal elements may become one.
NodeId SomeIfAny(Heap& heap, NodeId source) {
  return heap[KnownLength(heap, source)].low > 0 ? Some(heap) : kNoNode;
}

}  // namespace

NodeId SizeOfResult(const Hierarchy& hierarchy, Heap& heap, const Invocation& call) {
  const std::string_view made = ClassMadeBy(call.callee->ref);
  if (!made.starts_with("java/util/")) return kNoNode;
  const bool is_stream = hierarchy.IsSubtype(made, "java/util/stream/BaseStream");
  if (!is_stream && !hierarchy.IsCollection(made)) return kNoNode;
  const Model& model = call.model();
  const bool has_source = model.Has(Does::kCopies) || model.Has(Does::kMirrors);
  if (call.arguments.size() == 1 && call.callee->ref.descriptor.starts_with("([") &&
      (has_source || model.Has(Does::kLists)))
    return KnownLength(heap, call.arguments[0]);
  if (model.Has(Does::kLists)) return Some(heap);
  return has_source
             ? SomeIfAny(heap, std::max(call.Operand(Does::kCopies), call.Operand(Does::kMirrors)))
             : kNoNode;
}

}  // namespace weft::check
