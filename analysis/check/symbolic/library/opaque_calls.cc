#include "analysis/check/symbolic/library/opaque_calls.h"

#include <algorithm>

#include "analysis/check/symbolic/evaluator.h"
#include "analysis/check/symbolic/library/collections.h"
#include "analysis/check/symbolic/library/jdk_values.h"
#include "analysis/check/symbolic/library/known_sizes.h"
#include "analysis/check/symbolic/library/listed_constants.h"
#include "analysis/check/symbolic/state/comparisons.h"
#include "analysis/check/symbolic/state/ownership.h"
#include "classfile/descriptor.h"

namespace weft::check {
namespace {

using Home = Callee::Home;

class OpaqueCall {
 public:
  OpaqueCall(Run& run, Outcome& outcome)
      : run_(run),
        rules_(run.world.rules),
        heap_(outcome.state.heap),
        call_(outcome.call),
        ref_(call_.callee->ref),
        model_(call_.model()),
        name_(ref_.name),
        result_type_(classfile::ShapeOf(ref_.descriptor).result) {}

  bool CanReturn() const {
    if (model_.Has(Does::kExits)) return false;
    const MethodId declared = call_.callee->declared;
    if (declared != kNone && !run_.world.code[declared].returns &&
        run_.world.code[declared].overriders.empty())
      return false;
    if (call_.arguments.empty() || (call_.kind != Invocation::Kind::kStatic && !model_.from_spec))
      return true;
    const Model model = call_.callee->ModelOrGuess();
    for (const Does effect : {Does::kAsserts, Does::kDenies}) {
      if (const std::optional<size_t> operand = model.Operand(effect))
        return AssumeTrue(heap_, call_.Operand(*operand), effect == Does::kAsserts);
    }
    return true;
  }

  bool AsksIfEmpty() const {
    return name_ == "isEmpty" && ref_.descriptor == "()Z" &&
           (IsCollection(ref_.owner) || ref_.owner == kString);
  }

  // The constant that it returns if it finds nothing, or `kNoNode`. An empty text is there only to
  // spare a test for null.
  NodeId Default() const {
    const NodeId id = call_.Operand(Does::kDefaults);
    if (!run_.goal.values || id == kNoNode || call_.arguments.empty() ||
        model_.Has(Does::kDerives) || model_.Has(Does::kCopies) || !call_.callee->IsModelled())
      return kNoNode;
    const std::optional<Key> key = ElementKey(heap_[call_.arguments[0]]);
    if (key && heap_.Get(call_.receiver, *key) != kNoNode) return kNoNode;
    const Node& fallback = heap_[id];
    const bool is_empty = fallback.HasText() && fallback.text.empty();
    return fallback.Is(kHardCoded) && !is_empty ? id : kNoNode;
  }

  void Apply() {
    const bool jdk = call_.callee->home == Home::kJdk;
    const bool modelled = call_.callee->IsModelled();
    if ((jdk || modelled) && ComputeJdkValue(run_, heap_, call_)) return;
    const NodeId size = jdk ? SizeOfResult(run_.world.code.hierarchy(), heap_, call_) : kNoNode;
    if (IsCollection(ref_.owner) && call_.kind != Invocation::Kind::kStatic &&
        CallCollection(run_, heap_, call_))
      return;
    if (Remembered()) return;
    const RuleSet described = Described();
    for (size_t i = 0; i < call_.arguments.size(); ++i) {
      if (!modelled || !Spares(OperandOfParameter(i))) Pass(call_.arguments[i], described, jdk);
    }
    if (!jdk) {
      RunUnseenCode(described);
    } else if (std::ranges::any_of(call_.arguments, [&](NodeId id) { return IsLambda(id); })) {
      Disturb(heap_, rules_, [](NodeId, RuleId) { return false; });
    }
    // A thread or a task goes on to run its own code.
    if (model_.Has(Does::kRuns, kReceiver) && heap_[call_.receiver].Is(kLocal))
      Escape(heap_, rules_, call_.receiver, described);
    NoteClosing();
    if (!call_.Constructs() && result_type_ != "V")
      call_.result = jdk || modelled ? ModelledResult() : heap_.Add(Node::Of(result_type_));
    if (size != kNoNode)
      heap_.Set(call_.Constructs() ? call_.receiver : call_.result, Key::kLength, size);
    if (jdk && run_.goal.values) NoteElements(heap_, call_);
    if (IsGetter()) {
      heap_.Set(call_.receiver, AnswerKey(), call_.result);
    } else {
      ForgetAnswers(call_.receiver);
    }
  }

 private:
  bool IsCollection(std::string_view type) const {
    return run_.world.code.hierarchy().IsCollection(type);
  }

  bool IsLambda(NodeId id) const { return static_cast<bool>(heap_[id].origin); }

  // Nobody need close what a spec says is closed, nor what a class that is missing has a `close`
  // for.
  void NoteClosing() {
    if (!model_.from_spec && (call_.callee->home != Home::kMissing || !call_.arguments.empty()))
      return;
    const Model model = model_.from_spec ? model_ : GuessOf(ref_);
    for (size_t operand = kReceiver; operand <= call_.arguments.size(); ++operand) {
      if (model.Has(Does::kCloses, operand)) Release(heap_, call_.Operand(operand));
    }
  }

  // The rules that speak for what the call does to its operands. A subclass that is given a
  // resource may see to it in a `close` of its own.
  RuleSet Described() const {
    const std::string_view type = heap_[call_.receiver].type;
    const bool by_subclass = call_.Constructs() && type != ref_.owner &&
                             (!run_.world.code.hierarchy().IsComplete(type) ||
                              run_.world.code.FindMethod({type, "close", "()V"}) != kNone);
    RuleSet rules;
    for (const Match* match : call_.matches) {
      if (match->Shares() || !by_subclass || !rules_.ending().Has(match->rule))
        rules.Add(match->rule);
    }
    return rules;
  }

  // Its entries may go on to another collection, but only those that are resources matter.
  bool Spares(size_t operand) const {
    const NodeId id = call_.Operand(operand);
    return model_.Spares(operand) && !model_.Has(Does::kWrites, operand) &&
           !model_.Changes(operand) && !heap_[id].IsArray() &&
           !(model_.Has(Does::kCopies, operand) && HoldsDebt(heap_, rules_, id));
  }

  void ForgetAnswers(NodeId id) {
    if (heap_[id].type == kString) return;
    heap_.EraseIf(id, [&](const Edge& edge) {
      return edge.key.kind() == Key::kAnswer && heap_[edge.to].type.empty();
    });
  }

  // Code that asks twice expects one answer.
  bool IsGetter() const {
    if (!call_.arguments.empty() || !call_.matches.empty() || call_.receiver == kNoNode)
      return false;
    if (result_type_ == "Z") return name_.starts_with("is") || name_.starts_with("has");
    const std::string_view type = classfile::ClassNameOf(result_type_);
    return (IsCollection(type) ||
            (type == "java/util/Optional" && call_.callee->home != Home::kJdk)) &&
           !GuessOf(ref_).Has(Does::kMakes);
  }

  Key AnswerKey() const { return {Key::kAnswer, name_}; }

  bool Remembered() {
    if (IsGetter()) call_.result = heap_.Get(call_.receiver, AnswerKey());
    return IsGetter() && call_.result != kNoNode;
  }

  void Pass(NodeId argument, const RuleSet& described, bool jdk) {
    Node& node = heap_[argument];
    if (node.IsArray()) {
      const bool judged =
          std::ranges::any_of(call_.matches, &Match::checks_values) && call_.Constructs();
      if (!judged &&
          (node.Is(kBlank) || MayWriteToArrays(*call_.callee) || (!jdk && call_.matches.empty())))
        node.Overwrite();
    } else if (call_.matches.empty() && (!jdk || IsCollection(node.type))) {
      node.traits |= kVague;
    }
    if (!jdk) heap_.Erase(argument, Key::kPending);
    Escape(heap_, rules_, argument, described);
    if (result_type_ != "Z") ForgetAnswers(argument);
    if (!call_.matches.empty() || (jdk && !IsLambda(argument))) return;
    std::vector<NodeId> writable = {argument};
    for (const Edge& edge : heap_.EdgesOf(argument)) {
      if (edge.key.kind() == Key::kCaptured) writable.push_back(edge.to);
    }
    for (const NodeId id : writable) heap_.Erase(id, Key::kElement);
  }

  // A method of a guarded object leaves the object's flags alone, unless it is seen to have events.
  void RunUnseenCode(const RuleSet& described) {
    const MethodId declared = call_.callee->declared;
    const MethodInfo* method = declared == kNone ? nullptr : &run_.world.code[declared];
    const bool known = method != nullptr && method->code &&
                       (method->overriders.empty() || call_.kind != Invocation::Kind::kVirtual);
    const auto has_events = [&](RuleId rule) {
      return method != nullptr && run_.world.graph.InterestOf(declared).near.Has(rule);
    };
    RuleSet kept = described;
    for (const Edge& edge : heap_.EdgesOf(call_.receiver)) {
      if (edge.key.kind() == Key::kRecord && !has_events(edge.key.rule()))
        kept.Add(edge.key.rule());
    }
    const bool is_new = call_.Constructs() && heap_[call_.receiver].Is(kLocal);
    // What others hold was never ours to lose, and `Disturb` sees to it.
    if (heap_[call_.receiver].Is(kLocal) || IsLambda(call_.receiver)) {
      Escape(heap_, rules_, call_.receiver, kept);
    } else {
      for (const Edge& edge : heap_.EdgesOf(call_.receiver)) {
        if (edge.key.kind() == Key::kRecord && !kept.Has(edge.key.rule()))
          heap_[edge.to].Drop(kLocal);
      }
    }
    Disturb(heap_, rules_,
            [&](NodeId, RuleId rule) { return !kept.Has(rule) && (!known || has_events(rule)); });
    if (is_new) heap_[call_.receiver].traits |= kLocal;
  }

  NodeId ModelledResult() {
    const NodeId same = call_.Operand(Does::kReturns);
    if (same != kNoNode && classfile::IsReference(result_type_)) return same;
    Node result = Node::Of(result_type_);
    if (const std::string_view wrapper = SynchronizedClassOf(ref_); !wrapper.empty())
      result = {.type = wrapper, .traits = kExact};
    const NodeId id = heap_.Add(result);
    if (model_.Has(Does::kMirrors) ||
        (model_.Has(Does::kViews, kReceiver) && IsCollection(result.type))) {
      call_.result = id;
      NoteView(run_, heap_, call_);
    }
    // Whoever has a channel's lock, say, can close the channel.
    if (model_.Has(Does::kViews, kReceiver) && HoldsDebt(heap_, rules_, call_.receiver))
      heap_.Set(id, Key::kCaptured, call_.receiver);
    return id;
  }

  Run& run_;
  const RuleBook& rules_;
  Heap& heap_;
  Invocation& call_;
  const classfile::MemberRef& ref_;
  const Model& model_;
  const std::string_view name_;
  const std::string_view result_type_;
};

}  // namespace

bool MayWriteToArrays(const Callee& callee) {
  return callee.model().Has(Does::kWrites) || GuessOf(callee.ref).Has(Does::kWrites);
}

void PassOver(Run& run, Outcome before, std::vector<Outcome>& outcomes) {
  OpaqueCall call(run, before);
  if (!call.CanReturn()) return;
  if (const NodeId fallback = call.Default()) outcomes.emplace_back(before).call.result = fallback;
  for (const NodeId element : NextConstants(before.state.heap, before.call))
    outcomes.emplace_back(before).call.result = element;
  if (!call.AsksIfEmpty()) {
    call.Apply();
    outcomes.push_back(std::move(before));
    return;
  }
  const NodeId length = LengthOf(before.state.heap, before.call.receiver);
  for (const bool empty : {true, false}) {
    Outcome way = before;
    way.call.result = way.state.heap.Add(Node::Number(empty ? 1 : 0));
    if (AssumeTrue(way.state.heap, length, !empty)) outcomes.push_back(std::move(way));
  }
}

}  // namespace weft::check
