#include "analysis/check/symbolic/library/repeated_queries.h"

#include "analysis/check/symbolic/state/comparisons.h"
#include "classfile/descriptor.h"

namespace weft::check {
namespace {

bool IsQuery(const Invocation& call) {
  const classfile::MemberRef& ref = call.callee->ref;
  return classfile::ShapeOf(ref.descriptor).result.starts_with("Ljava/util/Optional") &&
         !GuessOf(ref).Has(Does::kMakes);
}

NodeId Subject(const Invocation& call) {
  return call.kind == Invocation::Kind::kStatic ? kStatics : call.receiver;
}

Key Question(const Invocation& call) {
  return {Key::kAnswer, call.callee->ref.name, uint64_t{call.callee->declared} + 1};
}

}  // namespace

NodeId EarlierOptional(const Heap& heap, const Invocation& call) {
  const NodeId earlier = IsQuery(call) ? heap.Get(Subject(call), Question(call)) : kNoNode;
  for (size_t i = 0; earlier != kNoNode && i < call.arguments.size(); ++i) {
    if (AreEqual(heap, heap.Get(earlier, {Key::kCaptured, i}), call.arguments[i]) != Tri::kYes)
      return kNoNode;
  }
  return earlier;
}

void RememberOptional(Heap& heap, const Invocation& call) {
  if (!IsQuery(call)) return;
  heap.Set(Subject(call), Question(call), call.result);
  for (size_t i = 0; i < call.arguments.size(); ++i)
    heap.Set(call.result, {Key::kCaptured, i}, call.arguments[i]);
}

}  // namespace weft::check
