#include "analysis/check/prover/confined_flags.h"

#include <algorithm>

#include "analysis/flow/dataflow.h"
#include "analysis/guards/confinement.h"
#include "specs/rules/build_expr.h"

namespace weft::check {
namespace {

using guards::Effect;
using guards::Event;
using guards::Expr;
using Op = Expr::Op;
using Flags = std::vector<Tri>;  // Flags other than booleans are always unknown.

// Whether the state of one of its objects is nobody else's business.
bool IsSelfContained(const guards::Rule& rule) {
  const auto is_own = [&](const Effect& effect) {
    return effect.kind == Effect::Kind::kSet && effect.target.operands.empty() &&
           rule.flags[effect.target.index].type != guards::Flag::Type::kLink;
  };
  return !rule.any_birth && rule.at_end.empty() &&
         std::ranges::all_of(rule.events, [&](const Event& event) {
           return std::ranges::all_of(event.before, is_own) &&
                  std::ranges::all_of(event.then, is_own) &&
                  std::ranges::all_of(event.otherwise, is_own);
         });
}

// The boolean flags of one object under one rule, along every path.
class FlagFlow {
 public:
  FlagFlow(const World& world, MethodId method, const MatchesByCall& calls,
           guards::CallFacts& facts, const guards::Confined& object, RuleId rule)
      : world_(world),
        method_(method),
        code_(*world.code[method].code),
        calls_(calls),
        facts_(facts),
        object_(object),
        id_(rule),
        rule_(world.rules[rule]),
        flow_(code_),
        entries_(flow_.size()) {}

  bool ChecksHold() {
    FlowTo(0, Flags(rule_.flags.size(), Tri::kMaybe));
    return fixpoint_.Run([&](size_t block) { Visit(block); }).ok();
  }

 private:
  void FlowTo(size_t instruction, const Flags& flags) {
    const size_t block = flow_.BlockAt(instruction);
    fixpoint_.Require(block < entries_.size());
    if (!fixpoint_.valid()) return;
    Flags joined = entries_[block].value_or(flags);
    for (size_t i = 0; i < flags.size(); ++i)
      joined[i] = joined[i] == flags[i] ? flags[i] : Tri::kMaybe;
    if (std::exchange(entries_[block], joined) != joined) fixpoint_.Changed(block);
  }

  void FlowToHandlers(size_t index, const Flags& flags) {
    for (const classfile::Handler& handler : code_.handlers) {
      if (handler.Covers(index)) FlowTo(handler.target, flags);
    }
  }

  void Visit(size_t block) {
    Flags flags = *entries_[block];
    const size_t last = flow_.End(block) - 1;
    const classfile::Opcode end = code_.instructions[last].opcode;
    std::optional<Flags> if_false;
    FlowToHandlers(last, flags);
    for (size_t index = flow_.Begin(block); index <= last; ++index) {
      if (index != object_.birth && std::ranges::count(object_.uses, index) == 0) continue;
      const std::vector<const Event*> events = EventsAt(index);
      Before(index, events, flags);
      FlowToHandlers(index, flags);
      const bool tested =
          index + 1 == last && (end == classfile::kIfeq || end == classfile::kIfne) &&
          world_.code.MemberAt({method_, static_cast<uint32_t>(index)}).descriptor.ends_with('Z');
      if (tested) if_false = After(index, events, flags, Tri::kNo);
      flags = After(index, events, flags, tested ? Tri::kYes : Tri::kMaybe);
      FlowToHandlers(index, if_false.value_or(flags));
      FlowToHandlers(index, flags);
    }
    Fixpoint::ForEachEdge(code_, last, [&](size_t target, int edge) {
      const bool on_false = if_false && (edge == Fixpoint::kOnward) == (end == classfile::kIfne);
      FlowTo(target, on_false ? *if_false : flags);
    });
  }

  // Fails the proof if the call is anything but a plain event of this object.
  std::vector<const Event*> EventsAt(size_t index) {
    std::vector<const Event*> events;
    const auto call = calls_.find(index);
    if (call == calls_.end()) return events;
    const bool is_birth = index == object_.birth;
    for (const guards::Match& match : call->second) {
      if (match.rule != id_) continue;
      fixpoint_.Require(match.event != nullptr && match.event->creates == is_birth &&
                        match.event->ensures.empty() &&
                        (is_birth || match.test == guards::Match::Test::kNone));
      if (match.event != nullptr) events.push_back(match.event);
    }
    return events;
  }

  template <typename Use>
  auto With(size_t index, const Flags& flags, Tri result, const Use& use) {
    Heap heap;
    const NodeId record = heap.Add({});
    for (int flag = 0; flag < std::ssize(flags); ++flag) {
      if (flags[flag] != Tri::kMaybe)
        heap.Set(record, Key::Flag(id_, flag), heap.Add(Node::Truth(flags[flag])));
    }
    const auto facts = [&](const Expr& fact) { return facts_.Holds(fact, index); };
    const NodeId returned = result == Tri::kMaybe ? kNoNode : heap.Add(Node::Truth(result));
    Evaluator evaluator(heap, world_, texts_, {.rule = id_, .result = returned, .record = record},
                        facts);
    return use(evaluator);
  }

  Tri Truth(size_t index, const Flags& flags, Tri result, const Expr& expr) {
    return With(index, flags, result, [&](Evaluator& evaluator) {
      return Uses(expr, Op::kOrElse) ? Tri::kMaybe : evaluator.Truth(expr);
    });
  }

  void Apply(size_t index, const std::vector<Effect>& effects, bool known, Tri result,
             Flags& flags) {
    for (const Effect& effect : effects) {
      if (rule_.flags[effect.target.index].type != guards::Flag::Type::kBool) continue;
      flags[effect.target.index] = known ? Truth(index, flags, result, effect.value) : Tri::kMaybe;
    }
  }

  void Before(size_t index, const std::vector<const Event*>& events, Flags& flags) {
    if (index == object_.birth) std::ranges::fill(flags, Tri::kMaybe);
    for (const Event* event : events) {
      for (const guards::Check& check : event->checks)
        fixpoint_.Require(Truth(index, flags, Tri::kMaybe, check.condition) == Tri::kYes);
    }
    for (const Event* event : events) Apply(index, event->before, true, Tri::kMaybe, flags);
  }

  Flags After(size_t index, const std::vector<const Event*>& events, Flags flags, Tri result) {
    for (size_t flag = 0; index == object_.birth && flag < flags.size(); ++flag) {
      const Expr& initial = rule_.flags[flag].initial;
      flags[flag] = initial.op == Op::kBool ? TriOf(initial.number != 0) : Tri::kMaybe;
    }
    for (const Event* event : events) {
      const Tri when = event->when ? Truth(index, flags, result, *event->when) : Tri::kYes;
      if (when != Tri::kNo) Apply(index, event->then, when == Tri::kYes, result, flags);
      if (when != Tri::kYes) Apply(index, event->otherwise, when == Tri::kNo, result, flags);
    }
    return flags;
  }

  const World& world_;
  const MethodId method_;
  const classfile::Code& code_;
  const MatchesByCall& calls_;
  guards::CallFacts& facts_;
  const guards::Confined& object_;
  const RuleId id_;
  const guards::Rule& rule_;
  const ControlFlow flow_;
  std::vector<std::optional<Flags>> entries_;
  const int64_t budget_ = 1;  // A flag changes at most twice in each block.
  Fixpoint fixpoint_{flow_, budget_};
  Texts texts_;
};

}  // namespace

// What is unknown now may be known at run time, and so `??` proves nothing.
bool IsProved(Evaluator& evaluator, const Expr& condition) {
  if (condition.op == Op::kOr || condition.op == Op::kAnd) {
    const auto holds = [&](const Expr& part) { return IsProved(evaluator, part); };
    return condition.op == Op::kOr ? std::ranges::any_of(condition.operands, holds)
                                   : std::ranges::all_of(condition.operands, holds);
  }
  return !Uses(condition, Op::kOrElse) && evaluator.Truth(condition) == Tri::kYes;
}

void ProveConfined(const World& world, MethodId method, const MatchesByCall& calls,
                   guards::Hierarchy& hierarchy, guards::CallFacts& facts,
                   std::set<Guard>& proved) {
  std::vector<uint16_t> births;
  std::map<uint16_t, RuleId> rule_of;
  for (const auto& [index, matches] : calls) {
    // As the weaver does, which then keeps this rule's state in a local.
    const guards::Match& first = matches.front();
    const std::string_view result =
        classfile::ShapeOf(world.code.MemberAt({method, index}).descriptor).result;
    if (first.event == nullptr || !first.event->creates || !result.starts_with('L') ||
        result == "Ljava/lang/Object;" || !IsSelfContained(world.rules[first.rule])) {
      continue;
    }
    births.push_back(index);
    rule_of[index] = first.rule;
  }
  if (births.empty()) return;
  for (const guards::Confined& object : FindConfined(
           *world.code[method].code, world.code.OwnerOf(method).file->pool, births, hierarchy)) {
    const RuleId rule = rule_of[object.birth];
    if (!FlagFlow(world, method, calls, facts, object, rule).ChecksHold()) continue;
    proved.emplace(rule, object.birth);
    for (const uint16_t use : object.uses) proved.emplace(rule, use);
  }
}

}  // namespace weft::check
