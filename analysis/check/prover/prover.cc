#include "analysis/check/prover/prover.h"

#include <algorithm>

#include "analysis/check/prover/confined_flags.h"
#include "analysis/check/symbolic/evaluator.h"
#include "analysis/check/symbolic/instructions.h"
#include "analysis/flow/dataflow.h"
#include "analysis/flow/lattices.h"
#include "specs/rules/build_expr.h"

namespace weft::check {
namespace {

using guards::Call;
using Test = guards::Match::Test;

// Names each constant by its instruction's position, from 1, and notes the operands of calls.
class Constants : public Agreement {
 public:
  using State = classfile::MachineState<Value>;

  Constants(const classfile::Code& code, const classfile::ConstantPool& pool)
      : code_(code), pool_(pool) {
    const ControlFlow flow(code);
    int64_t budget = kDataflowBudget;
    if (!Solver(code, flow, *this, budget).Run(State(code)).ok()) operands.clear();
  }

  bool Transfer(size_t index, State& state) {
    const classfile::Instruction& instruction = code_.instructions[index];
    const classfile::Opcode op = instruction.opcode;
    if (op == classfile::kIinc && instruction.operand < state.locals)
      state.slots[instruction.operand] = 0;
    // A subroutine may change any local unseen.
    return !classfile::IsSubroutineCall(op) &&
           Execute(instruction, pool_, state, [&](std::span<const Value> values) -> Value {
             if (classfile::IsInvoke(op)) operands[index].assign(values.begin(), values.end());
             return op >= classfile::kAconstNull && op <= classfile::kLdc2W ? index + 1 : 0;
           });
  }

  std::map<size_t, std::vector<Value>> operands;

 private:
  const classfile::Code& code_;
  const classfile::ConstantPool& pool_;
};

class StatelessChecks {
 public:
  StatelessChecks(const World& world, MethodId method, guards::CallFacts& facts)
      : world_(world), method_(method), facts_(facts) {}

  bool Hold(const guards::Match& match, uint32_t index) {
    const guards::Event& event = *match.event;
    if (event.creates || !event.before.empty() || !event.then.empty() || !event.otherwise.empty() ||
        !event.ensures.empty())
      return false;
    Heap heap;
    std::vector<NodeId> arguments;
    const auto reads_arguments = [](const guards::Check& check) {
      return Uses(check.condition, guards::Expr::Op::kArgument);
    };
    if (std::ranges::any_of(event.checks, reads_arguments)) arguments = ArgumentsAt(index, heap);
    const auto facts = [&](const guards::Expr& fact) { return facts_.Holds(fact, index); };
    Evaluator evaluator(heap, world_, texts_, {.rule = match.rule, .arguments = arguments}, facts);
    return std::ranges::all_of(event.checks, [&](const guards::Check& check) {
      return IsProved(evaluator, check.condition);
    });
  }

 private:
  std::vector<NodeId> ArgumentsAt(uint32_t index, Heap& heap) {
    if (!constants_)
      constants_.emplace(*world_.code[method_].code, world_.code.OwnerOf(method_).file->pool);
    const std::vector<uint32_t>& slots = constants_->operands[index];
    const std::string_view descriptor = world_.code.MemberAt({method_, index}).descriptor;
    std::vector<NodeId> arguments;
    size_t slot = slots.size() - classfile::ShapeOf(descriptor).parameter_slots;
    for (const std::string_view type : classfile::ParameterTypes(descriptor)) {
      const bool known = slot < slots.size() && slots[slot] != 0;
      arguments.push_back(known ? heap.Add(LiteralAt(world_.code, {method_, slots[slot] - 1}))
                                : kNoNode);
      slot += classfile::SlotsOf(type);
    }
    return arguments;
  }

  const World& world_;
  const MethodId method_;
  guards::CallFacts& facts_;
  Texts texts_;
  std::optional<Constants> constants_;
};

}  // namespace

Prover::Prover(const World& world, const guards::Matcher& matcher)
    : world_(world), matcher_(matcher) {
  for (const guards::Rule& rule : matcher.rules()) {
    for (const guards::Event& event : rule.events) {
      for (const std::string& type : event.call.types) joined_with_[type];
    }
  }
  for (const ClassInfo& info : world.code.classes()) {
    std::vector<std::string_view> types = {info.file->Name()};
    std::ranges::copy(world.code.hierarchy().Ancestors(types[0]), std::back_inserter(types));
    // A class with a missing ancestor may be of any type.
    const bool complete = world.code.hierarchy().IsComplete(types[0]);
    for (auto& [type, others] : joined_with_) {
      if (!complete || std::ranges::count(types, type) > 0)
        others.insert(types.begin(), types.end());
    }
  }
}

bool Prover::CanMatch(const guards::Match& match, const Call& call) const {
  const Hierarchy& hierarchy = world_.code.hierarchy();
  const std::string_view owner = call.callee.owner;
  if (match.test == Test::kNone || IsJdk(owner) || !hierarchy.IsComplete(owner)) return true;
  const auto extends = [&](std::string_view type) { return hierarchy.IsSubtype(owner, type); };
  if (match.test == Test::kResult)
    return call.kind != Call::Kind::kNew ||
           std::ranges::any_of(matcher_.rules()[match.rule].types, extends);
  return std::ranges::any_of(match.event->call.types, [&](std::string_view type) {
    return extends(type) || (!IsJdk(type) && !hierarchy.IsComplete(type)) ||
           (match.test != Test::kOwner && joined_with_.at(type).contains(owner));
  });
}

std::set<Guard> Prover::Prove(MethodId id) const {
  const MethodInfo& method = world_.code[id];
  const ClassInfo& owner = world_.code.OwnerOf(id);
  HierarchyView hierarchy(world_.code.hierarchy(), false);
  guards::CallFacts facts(*owner.file, owner.file->methods[id - owner.first_method], *method.code,
                          hierarchy);
  StatelessChecks stateless(world_, id, facts);
  MatchesByCall calls;
  std::set<Guard> proved;
  for (Place place = {id, 0}; place.index < method.code->instructions.size(); ++place.index) {
    const classfile::Opcode op = world_.code.At(place).opcode;
    if (!classfile::IsInvoke(op) || op == classfile::kInvokedynamic) continue;
    Call call{.callee = world_.code.MemberAt(place)};
    if (op == classfile::kInvokestatic) call.kind = Call::Kind::kStatic;
    if (call.callee.name == guards::kConstructor) call.kind = Call::Kind::kNew;
    std::vector<guards::Match> matches = matcher_.Find(call, hierarchy);
    if (matches.empty()) continue;
    std::map<RuleId, bool> needless;
    for (const guards::Match& match : matches) {
      if (!Acts(match)) continue;
      needless.try_emplace(match.rule, true).first->second &=
          match.event != nullptr && (!CanMatch(match, call) || stateless.Hold(match, place.index));
    }
    for (const auto& [rule, is_needless] : needless) {
      if (is_needless) proved.emplace(rule, place.index);
    }
    calls[place.index] = std::move(matches);
  }
  if (!method.Has(classfile::kAccBridge))
    ProveConfined(world_, id, calls, hierarchy, facts, proved);
  return proved;
}

}  // namespace weft::check
