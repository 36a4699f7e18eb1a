#include "analysis/check/symbolic/library/listed_constants.h"

#include "analysis/check/symbolic/evaluator.h"

namespace weft::check {
namespace {

// Each is a path of its own.
constexpr size_t kMostAlternatives = 8;

std::vector<Edge> ConstantsIn(const Heap& heap, NodeId holder) {
  std::vector<Edge> constants;
  for (const Edge& edge : heap.EdgesOf(holder)) {
    if (edge.key.kind() == Key::kElement && heap[edge.to].Is(kHardCoded)) constants.push_back(edge);
  }
  return constants;
}

}  // namespace

void NoteElements(Heap& heap, const Invocation& call) {
  const classfile::MemberRef& ref = call.callee->ref;
  const auto& arguments = call.arguments;
  const auto copy = [&](NodeId source) {
    for (const Edge& edge : ConstantsIn(heap, source)) heap.Set(call.result, edge.key, edge.to);
  };
  const auto put = [&](const Node& key, NodeId value) {
    const std::optional<Key> element = ElementKey(key);
    if (element && heap[value].Is(kHardCoded)) heap.Set(call.result, *element, value);
  };
  if (call.result == kNoNode) return;
  // Whoever writes the field that holds the collection may know its elements.
  const Model& model = call.model();
  if (model.Lends(kReceiver) || model.Has(Does::kViews, kReceiver))
    heap[call.result].inputs |= heap[call.receiver].inputs & ~kParameters;
  if (ref.name == "iterator") return copy(call.receiver);
  if (arguments.empty() || call.kind != Invocation::Kind::kStatic) return;
  const bool lists = model.Has(Does::kLists);
  if (model.Has(Does::kCopies) || model.Has(Does::kMirrors) ||
      (lists && ref.descriptor.starts_with("(["))) {
    copy(arguments[0]);
  } else if (lists && ref.descriptor.ends_with("Map;")) {
    for (size_t i = 1; i < arguments.size(); i += 2) put(heap[arguments[i - 1]], arguments[i]);
  } else if (lists) {
    for (int i = 0; i < std::ssize(arguments); ++i) put(Node::Number(i), arguments[i]);
  }
}

std::vector<NodeId> NextConstants(const Heap& heap, const Invocation& call) {
  std::vector<NodeId> constants;
  if (call.callee->ref.name != "next" || call.callee->ref.owner != "java/util/Iterator")
    return constants;
  for (const Edge& edge : ConstantsIn(heap, call.receiver)) {
    if (constants.size() < kMostAlternatives) constants.push_back(edge.to);
  }
  return constants;
}

}  // namespace weft::check
