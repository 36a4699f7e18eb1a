#include "analysis/check/symbolic/library/opaque_calls.h"

#include <algorithm>

#include "analysis/check/program/words.h"
#include "analysis/check/symbolic/evaluator.h"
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
        name_(ref_.name),
        result_type_(classfile::ShapeOf(ref_.descriptor).result) {}

  bool CanReturn() const {
    if (name_ == "exit" && ref_.owner == "java/lang/System") return false;
    const MethodId declared = call_.callee->declared;
    if (declared != kNone && !run_.world.code[declared].returns &&
        run_.world.code[declared].overriders.empty())
      return false;
    if (call_.kind != Invocation::Kind::kStatic ||
        !IsOneOf(name_,
                 "assertTrue assertFalse checkState checkArgument isTrue state verify require "
                 "check assumeTrue"))
      return true;
    const auto types = classfile::ParameterTypes(ref_.descriptor);
    const size_t flag = std::ranges::find(types, "Z") - types.begin();
    return flag == types.size() || AssumeTrue(heap_, call_.arguments[flag], name_ != "assertFalse");
  }

  bool AsksIfEmpty() const {
    return name_ == "isEmpty" && ref_.descriptor == "()Z" &&
           (IsCollection(ref_.owner) || ref_.owner == kString);
  }

  // The constant that it returns if it finds nothing, or `kNoNode`. An empty text is there only to
  // spare a test for null.
  NodeId Default() const {
    if (!run_.goal.values || call_.arguments.size() != (name_ == "orElse" ? 1 : 2)) return kNoNode;
    const bool looks_up = IsOneOf(name_, "getProperty getOrDefault orElse requireNonNullElse") ||
                          (ref_.owner == "java/util/prefs/Preferences" && name_.starts_with("get"));
    if (!looks_up || call_.callee->home != Home::kJdk) return kNoNode;
    const std::optional<Key> key = ElementKey(heap_[call_.arguments[0]]);
    if (key && heap_.Get(call_.receiver, *key) != kNoNode) return kNoNode;
    const Node& fallback = heap_[call_.arguments.back()];
    const bool is_empty = fallback.HasText() && fallback.text.empty();
    return fallback.Is(kHardCoded) && !is_empty ? call_.arguments.back() : kNoNode;
  }

  void Apply() {
    const bool jdk = call_.callee->home == Home::kJdk;
    if (jdk && ComputeJdkValue(run_, heap_, call_)) return;
    const NodeId size = jdk ? SizeOfResult(run_.world.code.hierarchy(), heap_, call_) : kNoNode;
    if (IsCollection(ref_.owner) && call_.kind != Invocation::Kind::kStatic && OnCollection(jdk))
      return;
    if (Remembered()) return;
    RuleSet described;
    for (const Match* match : call_.matches) described.Add(match->rule);
    if (!jdk || !IsOneOf(name_, "print println equals hashCode toString")) {
      for (const NodeId argument : call_.arguments) Pass(argument, described, jdk);
    }
    if (!jdk) {
      RunUnseenCode(described);
    } else if (std::ranges::any_of(call_.arguments, [&](NodeId id) { return IsLambda(id); })) {
      Disturb(heap_, rules_, [](NodeId, RuleId) { return false; });
    }
    // A thread or a task goes on to run its own code.
    if (jdk && heap_[call_.receiver].Is(kLocal) && IsOneOf(name_, "start fork execute"))
      Escape(heap_, rules_, call_.receiver, described);
    if (!call_.Constructs() && result_type_ != "V")
      call_.result = jdk ? JdkResult() : heap_.Add(Node::Of(result_type_));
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
    if (NamesAnAction(name_)) return false;
    const std::string_view type = classfile::ClassNameOf(result_type_);
    return IsCollection(type) || (type == "java/util/Optional" && call_.callee->home != Home::kJdk);
  }

  Key AnswerKey() const { return {Key::kAnswer, name_}; }

  bool Remembered() {
    if (IsGetter()) call_.result = heap_.Get(call_.receiver, AnswerKey());
    return IsGetter() && call_.result != kNoNode;
  }

  void SetLength(NodeId collection, const Node& length) {
    heap_.Set(collection, Key::kLength, heap_.Add(length));
  }

  // Returns whether nothing is left to do.
  bool OnCollection(bool jdk) {
    const NodeId whole = heap_.Viewed(call_.receiver);
    if (call_.arguments.empty() && name_ == "size")
      return (call_.result = LengthOf(heap_, call_.receiver)) != kNoNode;
    if (call_.arguments.empty() && IsOneOf(name_, "keySet values entrySet")) return View();
    const bool is_map = run_.world.code.hierarchy().IsSubtype(ref_.owner, "java/util/Map");
    const bool is_list = run_.world.code.hierarchy().IsSubtype(ref_.owner, "java/util/List");
    const std::optional<Key> key =
        (is_map || (is_list && name_ == "get")) && !call_.arguments.empty()
            ? ElementKey(heap_[call_.arguments[0]])
            : std::nullopt;
    if (IsOneOf(name_, "get getOrDefault getProperty") && key && heap_.Get(whole, *key) != kNoNode)
      return (call_.result = heap_.Get(whole, *key)) != kNoNode;
    if (IsOneOf(name_,
                "contains containsAll containsKey containsValue descendingIterator elements get "
                "getFirst getLast getOrDefault getProperty indexOf iterator keys "
                "parallelStream peek stream toArray toString"))
      return false;

    const Node length = heap_[heap_.Get(whole, Key::kLength)];
    const bool puts = name_ == "put" || name_ == "setProperty";
    const bool stores = puts && key && call_.arguments.size() == 2;
    const bool appends =
        is_list && name_ == "add" && call_.arguments.size() == 1 && length.IsNumber();
    heap_.Erase(whole, Key::kLength);
    if (!puts && !appends) heap_.Erase(whole, Key::kElement);
    for (Edge& edge : heap_.edges) {
      if (!stores && !appends && edge.from == whole && edge.key.kind() == Key::kElement)
        edge.to = heap_.Add({});
    }
    if (stores && heap_[whole].Is(kLocal)) heap_.Set(whole, *key, call_.arguments[1]);
    if (const std::optional<Key> next = ElementKey(length);
        next && appends && run_.goal.values && heap_[call_.arguments[0]].Is(kHardCoded))
      heap_.Set(whole, *next, call_.arguments[0]);
    if (name_ == "clear" || (jdk && call_.Constructs() && heap_[whole].Is(kLocal) &&
                             IsOneOf(ref_.descriptor, "()V (I)V"))) {
      SetLength(whole, Node::Number(0));
    } else if (name_ == "listIterator" && length.low > 0) {
      SetLength(whole, Node::Between(length.low, Node::kMost));  // The iterator may add to it.
    } else if (IsOneOf(name_, "add put addFirst addLast push addElement")) {
      const bool grows = is_list && length.IsNumber();
      SetLength(whole, grows ? Node::Number(length.low + 1)
                             : Node::Between(std::max<int64_t>(length.low, 1), Node::kMost));
    }
    return false;
  }

  bool View() {
    call_.result = heap_.Get(call_.receiver, AnswerKey());
    if (call_.result != kNoNode) return true;
    call_.result = heap_.Add(Node::Of(result_type_));
    heap_.Set(call_.receiver, AnswerKey(), call_.result);
    heap_.Set(call_.result, Key::kViewOf, call_.receiver);
    if (heap_[call_.receiver].type == "java/util/Collections$SynchronizedMap") {
      heap_[call_.result] = {.type = "java/util/Collections$SynchronizedCollection",
                             .traits = kExact};
      heap_.Set(call_.result, {Key::kFinal, "mutex"}, call_.receiver);
    }
    return true;
  }

  void Pass(NodeId argument, const RuleSet& described, bool jdk) {
    Node& node = heap_[argument];
    if (node.IsArray()) {
      const bool fills = name_.starts_with("read") || name_.starts_with("get") || name_ == "wrap" ||
                         name_ == "nextBytes";
      const bool judged =
          std::ranges::any_of(call_.matches, &Match::checks_values) && call_.Constructs();
      if (!judged && (node.Is(kBlank) || fills || (!jdk && call_.matches.empty())))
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

  NodeId JdkResult() {
    const std::string_view type = classfile::ClassNameOf(result_type_);
    const bool fluent =
        IsOneOf(name_,
                "append printf format useDelimiter useLocale flip clear rewind "
                "compact mark reset position limit order configureBlocking bind setOption") ||
        (name_.starts_with("put") || name_ == "get");
    const Hierarchy& hierarchy = run_.world.code.hierarchy();
    if (fluent && type != kObject && !type.starts_with("java/util/stream/") &&
        call_.receiver != kNoNode && hierarchy.IsSubtype(ref_.owner, type))
      return call_.receiver;
    Node result = Node::Of(result_type_);
    if (const std::string_view wrapper = SynchronizedClassOf(ref_); !wrapper.empty())
      result = {.type = wrapper, .traits = kExact};
    const NodeId id = heap_.Add(result);
    // Whoever has the lock can close its channel.
    if (type == "java/nio/channels/FileLock") heap_.Set(id, Key::kCaptured, call_.receiver);
    return id;
  }

  Run& run_;
  const RuleBook& rules_;
  Heap& heap_;
  Invocation& call_;
  const classfile::MemberRef& ref_;
  const std::string_view name_;
  const std::string_view result_type_;
};

}  // namespace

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
