#include "analysis/check/symbolic/events.h"

#include <algorithm>

#include "analysis/check/symbolic/evaluator.h"
#include "analysis/check/symbolic/state/ownership.h"
#include "specs/rules/build_expr.h"

namespace weft::check {
namespace {

using guards::Check;
using guards::Effect;
using guards::Event;
using guards::Expr;
using Op = Expr::Op;
using Step = Trail::Step;

// Whether it only carries on the call that entered its method, as `super.close()` and a bridge do.
bool Continues(const Run& run, const Invocation& call, const Match& match) {
  const MethodInfo& caller = run.world.code[run.frames.back().method];
  const bool passes_on = caller.Has(classfile::kAccBridge) ||
                         (call.kind == Invocation::Kind::kSpecial && !call.Constructs());
  return passes_on && caller.name == call.callee->ref.name &&
         match.event->call.Match(caller.name, caller.descriptor) != guards::CallPattern::Fit::kNo;
}

bool Applies(const Run& run, const Heap& heap, const Invocation& call, const Match& match) {
  if (Continues(run, call, match)) return false;
  const bool is_static = call.kind == Invocation::Kind::kStatic;
  const Node& receiver = heap[call.receiver];
  if (!match.event->call.Admits(is_static) || receiver.null == Tri::kYes) return false;
  if (match.sure || is_static) return match.sure;
  const auto is_one = [&](std::string_view type) {
    return run.world.code.hierarchy().IsSubtype(receiver.type, type);
  };
  return std::ranges::any_of(match.event->call.types, is_one) ||
         (!receiver.Is(kExact) && heap.Get(call.receiver, {Key::kRecord, match.rule}) != kNoNode);
}

// Whether the root implements the very method that it calls, as one iterator's `next()` may call
// another's. The condition is then its callers' to meet.
bool Delegates(const Run& run, const Invocation& call, const Match& match) {
  const MethodId root = run.frames.front().method;
  const std::string_view owner = run.world.code.OwnerOf(root).file->Name();
  return !call.Constructs() && run.world.code[root].name == call.callee->ref.name &&
         run.world.rules[match.rule].rank == guards::Rule::Rank::kLow && !match.reads_values &&
         std::ranges::any_of(match.event->call.types, [&](std::string_view type) {
           return run.world.code.hierarchy().IsSubtype(owner, type);
         });
}

// Whether the result goes to a variable that the same call may overwrite before anything reads it,
// as in `c = get(weak); if (x) c = get(strong);`. It does no harm unless it is used.
bool MayBeReplaced(const Codebase& code, Place call) {
  const std::vector<classfile::Instruction>& instructions = code[call.method].code->instructions;
  const auto rest = std::span(instructions).subspan(call.index + 1);
  if (rest.empty() || rest[0].opcode != classfile::kAstore) return false;
  for (size_t i = 1; i < rest.size(); ++i) {
    if (rest[i].operand != rest[0].operand) continue;
    if (rest[i].opcode == classfile::kAload) return false;
    if (rest[i].opcode == classfile::kAstore) return rest[i - 1].operand == code.At(call).operand;
  }
  return false;
}

// Whether the size of the call's receiver is asked further on, as in
// `it = list.iterator(); for (i = 0; i < list.size(); i++) it.next();`.
bool AsksSizeLater(const Codebase& code, Place call) {
  const std::vector<classfile::Instruction>& instructions = code[call.method].code->instructions;
  if (call.index == 0) return false;
  const classfile::Instruction& load = instructions[call.index - 1];
  for (Place later = {call.method, call.index + 1}; later.index < instructions.size();
       ++later.index) {
    const classfile::Instruction& before = instructions[later.index - 1];
    if (before.opcode == load.opcode && before.operand == load.operand &&
        classfile::IsInvoke(code.At(later).opcode) && code.MemberAt(later).name == "size")
      return true;
  }
  return false;
}

// One event at one call, on one path.
class Firing {
 public:
  Firing(Run& run, State& state, Invocation& call, const Match& match)
      : run_(run),
        state_(state),
        heap_(state.heap),
        call_(call),
        match_(match),
        rule_(run.world.rules[match.rule]) {}

  void Before() {
    if (!match_.event->creates) FindRecord(call_.receiver);
    if (!Delegates(run_, call_, match_))
      Judge(match_.event->checks, MayBeReplaced(run_.world.code, call_.place));
    const std::optional<Check>& not_null = match_.event->not_null;
    if (!not_null || evaluator_.Truth(not_null->condition) != Tri::kNo) return;
    call_.pending.push_back(run_.Defer({{match_.rule, &*not_null, call_.place, true, true}, true}));
  }

  void ApplyBefore() {
    if (!match_.event->creates) FindRecord(call_.receiver);
    Apply(match_.event->before, true);
  }

  // A condition on the result that chooses the event's effects, and that is unknown.
  const Expr* OpenQuestion() {
    const Event& event = *match_.event;
    const auto is_open = [&](const Expr& expr) {
      return Uses(expr, Op::kResult) && evaluator_.Truth(expr) == Tri::kMaybe;
    };
    if (!event.creates) FindRecord(call_.receiver);
    if (event.when && is_open(*event.when)) return &*event.when;
    for (const Effect& effect : event.then) {
      if (IsBoolean(effect) && is_open(effect.value)) return &effect.value;
    }
    return nullptr;
  }

  // Empty if assuming it does not decide it; otherwise whether it is possible.
  std::optional<bool> Assume(const Expr& question, bool holds) {
    if (!match_.event->creates) FindRecord(call_.receiver);
    if (!evaluator_.Assume(question, holds)) return false;
    return evaluator_.Truth(question) == TriOf(holds) ? std::optional(true) : std::nullopt;
  }

  void After() {
    const Event& event = *match_.event;
    const auto share = std::ranges::find(event.then, Effect::Kind::kShare, &Effect::kind);
    FindRecord(event.creates ? call_.result : call_.receiver);
    if (share != event.then.end()) {
      Share(share->value);
    } else if (event.creates) {
      Create();
    }
    Judge(event.ensures, false);
    const Tri when = event.when ? evaluator_.Truth(*event.when) : Tri::kYes;
    if (when != Tri::kNo) Apply(event.then, when == Tri::kYes);
    if (when != Tri::kYes) Apply(event.otherwise, when == Tri::kNo);
  }

  void AfterThrow() {
    if (match_.event->creates) return;
    FindRecord(call_.receiver);
    Apply(match_.event->then, false);
    Apply(match_.event->otherwise, false);
  }

  void Create() {
    FindRecord(call_.result);
    if (subject_ == kNoNode || heap_[subject_].null == Tri::kYes) return;
    if (!rule_.shipped) heap_[subject_].traits |= kFresh;
    if (rule_.flags.empty()) return;
    const NodeId record = Meet(subject_);
    if (!heap_[record].made_at) {
      heap_[record].made_at = heap_[record].origin = call_.place;
      if (!call_.Constructs() || heap_[subject_].Is(kLocal)) heap_[record].traits |= kLocal;
      Note({.kind = Step::Kind::kBirth}, record);
    }
    for (int flag = 0; flag < std::ssize(rule_.flags); ++flag) {
      const Key key = Key::Flag(match_.rule, flag);
      if (heap_.Get(record, key) == kNoNode)
        heap_.Set(record, key, evaluator_.Value(rule_.flags[flag].initial));
    }
    FindRecord(subject_);
  }

 private:
  bool IsBoolean(const Effect& effect) const {
    return effect.kind == Effect::Kind::kSet &&
           rule_.flags[effect.target.index].type == guards::Flag::Type::kBool;
  }

  void FindRecord(NodeId subject) {
    subject_ = subject;
    evaluator_.bindings.record = heap_.Get(subject, {Key::kRecord, match_.rule});
  }

  // The flags of an object, which may be met here in mid-life.
  NodeId Meet(NodeId object) {
    const Key key(Key::kRecord, match_.rule);
    if (object != kNoNode && heap_.Get(object, key) == kNoNode) {
      heap_.Set(object, key, heap_.Add({.origin = call_.place}));
    }
    return heap_.Get(object, key);
  }

  NodeId Meet(const Expr& object) {
    return evaluator_.IsLink(object) ? evaluator_.RecordOf(object) : Meet(evaluator_.Value(object));
  }

  void Share(const Expr& other) {
    const NodeId record = Meet(other);
    heap_.Set(subject_, {Key::kRecord, match_.rule}, record);
    if (call_.Constructs() && !heap_[subject_].Is(kLocal)) Release(heap_, subject_);
    FindRecord(subject_);
  }

  void Note(Step step, NodeId record) {
    step.place = call_.place;
    step.subject = heap_[record].origin;
    step.rule = match_.rule;
    state_.trail = run_.trail.Add(state_.trail, step);
  }

  // The flags that a failure is best explained by.
  NodeId Blamed(const Expr& condition) {
    NodeId record = kNoNode;
    condition.Any([&](const Expr& part) {
      if (part.op == Op::kFlag)
        record = part.operands.empty() ? evaluator_.bindings.record
                                       : evaluator_.RecordOf(part.operands[0]);
      return part.op == Op::kFlag;
    });
    return record;
  }

  void Judge(const std::vector<Check>& checks, bool may_defer) {
    for (const Check& check : checks) {
      evaluator_.inputs = 0;
      evaluator_.constant = kNoNode;
      const bool excused =
          state_.exceptional && check.of_state && rule_.shipped && !rule_.ends_on_exception;
      const Tri truth = excused ? Tri::kMaybe : evaluator_.Truth(check.condition);
      if (truth == Tri::kMaybe && match_.checks_values && run_.Counts())
        run_.wanted |= evaluator_.inputs;
      Verdict verdict{match_.rule,       &check,
                      call_.place,       truth == Tri::kNo,
                      truth != Tri::kNo, match_.checks_values,
                      evaluator_.guessed};
      verdict.rough = match_.reads_values && !match_.checks_values && !check.of_state;
      if (!verdict.fails) {
        run_.Judge(std::move(verdict));
        continue;
      }
      Node value = heap_[evaluator_.constant];
      if (evaluator_.secret) value.text = {};
      if (value.made_at &&
          PlaceOf(run_.world.code, value.made_at) == PlaceOf(run_.world.code, call_.place))
        value.made_at = {};
      verdict.path = run_.PathTo(state_, match_.rule, heap_[Blamed(check.condition)].origin,
                                 match_.checks_values ? &value : nullptr);
      if (may_defer && !check.of_state) {
        verdict.guessed = true;
        call_.pending.push_back(run_.Defer({std::move(verdict)}));
      } else {
        run_.Judge(std::move(verdict));
      }
      return;
    }
  }

  // In a loop, the newest of the objects that one call links stands for them all.
  void Link(NodeId record, Key key, NodeId target) {
    heap_.Set(record, key, target);
    if (rule_.at_end.empty() || target == kNoNode) return;
    const Key waiting(Key::kWaiting, uint64_t{call_.place.method} << 16 | call_.place.index);
    if (heap_[target].Is(kLocal)) heap_[heap_.Get(target, waiting)].Drop(kLocal);
    heap_.Set(target, waiting, record);
  }

  void Set(const Effect& effect, bool known) {
    const Expr& target = effect.target;
    const Key key = Key::Flag(match_.rule, target.index);
    const bool links = evaluator_.IsLink(target);
    const NodeId value = !known  ? kNoNode
                         : links ? Meet(effect.value)
                                 : evaluator_.Value(effect.value);
    NodeId record = target.operands.empty() ? evaluator_.bindings.record
                                            : evaluator_.RecordOf(target.operands[0]);
    if (record == kNoNode && value != kNoNode) {
      record = target.operands.empty() ? Meet(subject_) : Meet(target.operands[0]);
      FindRecord(subject_);
    }
    if (record == kNoNode) return;
    if (links) return Link(record, key, value);
    const Node old = heap_[heap_.Get(record, key)];
    Node copy = heap_[value];
    copy.origin = {};
    heap_.Set(record, key, heap_.Add(copy));
    if (known && !match_.event->creates && !run_.world.rules.IsCounter(match_.rule, target.index) &&
        (old.low != copy.low || old.text != copy.text)) {
      Note({.kind = Step::Kind::kSet,
            .detail = static_cast<uint32_t>(target.index),
            .value = IsBoolean(effect) ? copy.AsTruth() : Tri::kMaybe},
           record);
    }
  }

  void Mark(const Effect& effect, bool known) {
    const std::vector<Expr>& operands = effect.target.operands;
    const NodeId object = evaluator_.Value(operands[0]);
    const Node value = heap_[operands.size() > 1 ? evaluator_.Value(operands[1]) : kNoNode];
    const Node mark{.text = value.HasText() ? value.text : std::string_view(),
                    .null = known ? Not(evaluator_.Truth(effect.value)) : Tri::kMaybe};
    heap_.Set(object, {Key::kMark, effect.target.text}, heap_.Add(mark));
    if (object == call_.result) heap_[object].traits |= kFresh;
  }

  void Apply(const std::vector<Effect>& effects, bool known) {
    for (const Effect& effect : effects) {
      if (effect.kind == Effect::Kind::kSet) Set(effect, known);
      if (effect.kind == Effect::Kind::kMark) Mark(effect, known);
    }
  }

  // Whoever calls a method reference may catch or ask anything.
  struct Facts {
    bool operator()(const Expr& fact) const {
      return run.world.code.At(place).opcode == classfile::kInvokedynamic ||
             run.FactsOf(place.method).Holds(fact, place.index) ||
             (creates && fact.op == Op::kAsked &&
              std::ranges::count(fact.operands, "size", &Expr::text) > 0 &&
              AsksSizeLater(run.world.code, place));
    }
    Run& run;
    Place place;
    bool creates;
  };

  Run& run_;
  State& state_;
  Heap& heap_;
  Invocation& call_;
  const Match& match_;
  const guards::Rule& rule_;
  NodeId subject_ = kNoNode;
  const Facts facts_{run_, call_.place, match_.event->creates};
  Evaluator evaluator_{heap_,
                       run_.world,
                       run_.texts,
                       {match_.rule, call_.receiver, call_.arguments, call_.result},
                       facts_};
};

// Carries on from the match at `next`.
void Finish(Run& run, Outcome outcome, size_t next, std::vector<Outcome>& outcomes) {
  for (; next < outcome.call.matches.size(); ++next) {
    const Match& match = *outcome.call.matches[next];
    if (const Expr* question = Firing(run, outcome.state, outcome.call, match).OpenQuestion()) {
      std::array<Outcome, 2> ways = {outcome, outcome};
      const std::array possible = {
          Firing(run, ways[0].state, ways[0].call, match).Assume(*question, true),
          Firing(run, ways[1].state, ways[1].call, match).Assume(*question, false)};
      if (possible[0] && possible[1]) {
        for (const size_t way : {0, 1}) {
          if (*possible[way]) Finish(run, std::move(ways[way]), next, outcomes);
        }
        return;
      }
    }
    Firing(run, outcome.state, outcome.call, match).After();
  }
  outcomes.push_back(std::move(outcome));
}

void JudgeEnd(Run& run, const State& state, NodeId record, RuleId id, Place place) {
  const guards::Rule& rule = run.world.rules[id];
  const Node& node = state.heap[record];
  if (rule.at_end.empty() || !node.made_at) return;
  const bool excused =
      !node.Is(kLocal) || (state.exceptional && (!rule.ends_on_exception || node.Is(kListed)));
  Heap heap = excused ? Heap() : state.heap;
  const auto no_facts = [](const Expr&) { return false; };
  Evaluator evaluator(heap, run.world, run.texts, {.rule = id, .record = record}, no_facts);
  for (const Check& check : rule.at_end) {
    const bool fails = !excused && evaluator.Truth(check.condition) == Tri::kNo;
    Verdict verdict{id, &check, node.made_at, fails, !fails};
    if (fails) {
      verdict.exceptional = state.exceptional;
      verdict.path = run.PathTo(state, id, node.origin, nullptr);
      verdict.path.push_back({.kind = Step::Kind::kDrop, .place = place});
    }
    run.Judge(std::move(verdict));
    if (fails) return;
  }
}

}  // namespace

void BeforeCall(Run& run, State& state, Invocation& call) {
  // A bridge's line means nothing.
  const Run::Frame& frame = run.frames.back();
  if (frame.call && run.world.code[frame.method].Has(classfile::kAccBridge))
    call.place = frame.call;
  for (const Match& match : call.callee->matches) {
    if (Applies(run, state.heap, call, match)) call.matches.push_back(&match);
  }
  for (const Match* match : call.matches) Firing(run, state, call, *match).Before();
  for (const Match* match : call.matches) Firing(run, state, call, *match).ApplyBefore();
}

void AfterCall(Run& run, Outcome outcome, std::vector<Outcome>& outcomes) {
  static const Event birth{.creates = true};
  Invocation& call = outcome.call;
  for (const Key key : call.pending) outcome.state.heap.Note(call.result, key);
  for (const RuleId rule : call.callee->births) {
    const Node& made = outcome.state.heap[call.receiver];
    if (made.Is(kExact) && made.type == call.callee->ref.owner)
      Firing(run, outcome.state, call, {rule, &birth}).Create();
  }
  Finish(run, std::move(outcome), 0, outcomes);
}

void AfterThrow(Run& run, State& state, const Invocation& call) {
  Invocation copy = call;
  for (const Match* match : call.matches) Firing(run, state, copy, *match).AfterThrow();
}

void DropUnreached(Run& run, State& state, Place place) {
  run.budget -= std::ssize(state.heap.nodes) + std::ssize(state.heap.edges);
  Compact(state, [&](NodeId record, RuleId rule) { JudgeEnd(run, state, record, rule, place); });
}

}  // namespace weft::check
