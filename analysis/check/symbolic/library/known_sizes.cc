#include "analysis/check/symbolic/library/known_sizes.h"

#include "analysis/check/program/words.h"
#include "analysis/check/symbolic/state/comparisons.h"
#include "classfile/descriptor.h"

namespace weft::check {
namespace {

NodeId Some(Heap& heap) { return heap.Add(Node::Between(1, Node::kMost)); }

// Equal elements may become one.
NodeId SomeIfAny(Heap& heap, NodeId source) {
  return heap[KnownLength(heap, source)].low > 0 ? Some(heap) : kNoNode;
}

}  // namespace

NodeId SizeOfResult(const Hierarchy& hierarchy, Heap& heap, const Invocation& call) {
  const classfile::MemberRef& ref = call.callee->ref;
  const std::string_view made =
      call.Constructs() ? ref.owner
                        : classfile::ClassNameOf(classfile::ShapeOf(ref.descriptor).result);
  if (!made.starts_with("java/util/")) return kNoNode;
  const bool is_stream = hierarchy.IsSubtype(made, "java/util/stream/BaseStream");
  if (!is_stream && !hierarchy.IsCollection(made)) return kNoNode;
  if (call.kind == Invocation::Kind::kVirtual) {
    const bool keeps = IsOneOf(ref.name,
                               "stream parallelStream boxed distinct map mapToInt mapToLong "
                               "mapToDouble mapToObj parallel peek sorted toList");
    return keeps ? SomeIfAny(heap, call.receiver) : kNoNode;
  }
  if (call.arguments.empty()) return kNoNode;
  const NodeId source = call.arguments[0];
  if (ref.descriptor.starts_with("([") && call.arguments.size() == 1)
    return IsOneOf(ref.name, "asList of stream") ? KnownLength(heap, source) : kNoNode;
  if (ref.name == "of" || ref.name.starts_with("singleton")) return Some(heap);
  const bool copies = call.Constructs() || ref.name == "copyOf" ||
                      ref.name.starts_with("unmodifiable") || ref.name.starts_with("synchronized");
  return copies ? SomeIfAny(heap, source) : kNoNode;
}

}  // namespace weft::check
