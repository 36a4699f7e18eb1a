#include "analysis/check/symbolic/library/collections.h"

#include <algorithm>

#include "analysis/check/symbolic/evaluator.h"
#include "analysis/check/symbolic/state/comparisons.h"
#include "analysis/check/symbolic/state/ownership.h"
#include "classfile/descriptor.h"

namespace weft::check {
namespace {

class CollectionCall {
 public:
  CollectionCall(const Run& run, Heap& heap, Invocation& call)
      : run_(run),
        heap_(heap),
        call_(call),
        ref_(call.callee->ref),
        model_(call.model()),
        whole_(heap.Viewed(call.receiver)),
        is_list_(Extends("java/util/List")) {}

  bool Apply() {
    if (model_.Has(Does::kMeasures))
      return (call_.result = LengthOf(heap_, call_.receiver)) != kNoNode;
    TakeOverArguments();
    if (model_.Has(Does::kMirrors, kReceiver)) return View();
    const bool by_key = Extends("java/util/Map") || (is_list_ && model_.Lends(kReceiver));
    const std::optional<Key> key =
        by_key && !call_.arguments.empty() ? ElementKey(heap_[call_.arguments[0]]) : std::nullopt;
    const bool reads = model_.Has(Does::kReads, kReceiver) && !model_.Has(Does::kCalls);
    if (reads && model_.Has(Does::kFetches) && key && heap_.Get(whole_, *key) != kNoNode)
      return (call_.result = heap_.Get(whole_, *key)) != kNoNode;
    if (call_.Constructs() || (!reads && !Iterates())) Change(key);
    return false;
  }

 private:
  bool Extends(std::string_view type) const {
    return run_.world.code.hierarchy().IsSubtype(ref_.owner, type);
  }

  // In a way that cannot add.
  bool Iterates() const {
    return model_.Has(Does::kViews, kReceiver) &&
           (ref_.descriptor.ends_with("/Iterator;") || ref_.descriptor.ends_with("/Enumeration;"));
  }

  // A resource in a collection of our own is still ours, until something may take it out.
  void TakeOverArguments() {
    const Node& collection = heap_[whole_];
    if (!collection.Is(kLocal) || !IsJdk(collection.type)) return;
    if (!model_.Has(Does::kAdds, kReceiver) || model_.Has(Does::kCalls) || IsResultUsed())
      return Unlist(heap_, run_.world.rules, whole_);
    for (size_t i = 0; i < call_.arguments.size(); ++i) {
      if (model_.Has(Does::kStores, OperandOfParameter(i)) &&
          HoldsDebt(heap_, run_.world.rules, call_.arguments[i]))
        Enlist(heap_, whole_, std::exchange(call_.arguments[i], kNoNode), call_.place);
    }
  }

  // As the entry that `put` replaces may be.
  bool IsResultUsed() const {
    const auto& instructions = run_.world.code[call_.place.method].code->instructions;
    return model_.Has(Does::kFetches) &&
           (call_.place.index + 1 == instructions.size() ||
            instructions[call_.place.index + 1].opcode != classfile::kPop);
  }

  void SetLength(const Node& length) { heap_.Set(whole_, Key::kLength, heap_.Add(length)); }

  void Change(std::optional<Key> key) {
    const Node length = heap_[heap_.Get(whole_, Key::kLength)];
    const bool adds_one = model_.Has(Does::kAdds, kReceiver) && model_.Has(Does::kStores) &&
                          !model_.Has(Does::kCalls);
    const bool puts = adds_one && model_.Has(Does::kReplaces);
    const bool stores = puts && key && call_.arguments.size() == 2;
    const bool appends =
        is_list_ && ref_.name == "add" && call_.arguments.size() == 1 && length.IsNumber();
    heap_.Erase(whole_, Key::kLength);
    if (!puts && !appends) heap_.Erase(whole_, Key::kElement);
    for (Edge& edge : heap_.edges) {
      if (!stores && !appends && edge.from == whole_ && edge.key.kind() == Key::kElement)
        edge.to = heap_.Add({});
    }
    if (stores && heap_[whole_].Is(kLocal)) heap_.Set(whole_, *key, call_.arguments[1]);
    if (const std::optional<Key> next = ElementKey(length);
        next && appends && run_.goal.values && heap_[call_.arguments[0]].Is(kHardCoded))
      heap_.Set(whole_, *next, call_.arguments[0]);
    const bool starts_empty = call_.Constructs() && call_.callee->home == Callee::Home::kJdk &&
                              heap_[whole_].Is(kLocal) && model_.Has(Does::kReads, kReceiver);
    if (model_.Has(Does::kClears) || starts_empty) {
      SetLength(Node::Number(0));
    } else if (ref_.descriptor.ends_with("/ListIterator;") && length.low > 0) {
      SetLength(Node::Between(length.low, Node::kMost));  // The iterator may add to it.
    } else if (adds_one) {
      SetLength(appends ? Node::Number(length.low + 1)
                        : Node::Between(std::max<int64_t>(length.low, 1), Node::kMost));
    }
  }

  bool View() {
    const Key answer(Key::kAnswer, ref_.name);
    call_.result = heap_.Get(call_.receiver, answer);
    if (call_.result != kNoNode) return true;
    call_.result = heap_.Add(Node::Of(classfile::ShapeOf(ref_.descriptor).result));
    heap_.Set(call_.receiver, answer, call_.result);
    heap_.Set(call_.result, Key::kViewOf, call_.receiver);
    if (heap_[call_.receiver].type == "java/util/Collections$SynchronizedMap") {
      heap_[call_.result] = {.type = "java/util/Collections$SynchronizedCollection",
                             .traits = kExact};
      heap_.Set(call_.result, {Key::kFinal, "mutex"}, call_.receiver);
    }
    NoteView(run_, heap_, call_);
    return true;
  }

  const Run& run_;
  Heap& heap_;
  Invocation& call_;
  const classfile::MemberRef& ref_;
  const Model& model_;
  const NodeId whole_;
  const bool is_list_;
};

}  // namespace

bool CallCollection(const Run& run, Heap& heap, Invocation& call) {
  return CollectionCall(run, heap, call).Apply();
}

void NoteView(const Run& run, Heap& heap, const Invocation& call) {
  const uint16_t concurrent = run.world.rules.WasBit(kConcurrent);
  const Node& source = heap[call.Operand(call.model().Operand(Does::kMirrors).value_or(kReceiver))];
  if ((source.was & concurrent) != 0 || IsOfKind(ClassKind::kConcurrent, source.type))
    heap[call.result].was |= concurrent;
}

}  // namespace weft::check
