#include "analysis/bounds/method_summary.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "analysis/bounds/comparisons.h"
#include "analysis/bounds/enforcement.h"
#include "analysis/fields/method_field_uses.h"
#include "analysis/flow/dataflow.h"
#include "analysis/flow/lattices.h"
#include "classfile/descriptor.h"

namespace weft::bounds {
namespace {

using classfile::Instruction;
using Operands = std::span<const TermId>;

std::optional<int64_t> PushedConstant(const classfile::Code& code, const Instruction& instruction,
                                      const classfile::ConstantPool& pool) {
  using enum classfile::Opcode;
  const classfile::Opcode op = instruction.opcode;
  if (op == kAconstNull) return 0;
  if (op >= kIconstM1 && op <= kIconst5) return op - kIconst0;
  if (op == kLconst0 || op == kLconst1) return op - kLconst0;
  if (op == kBipush) return static_cast<int8_t>(code.BytesOf(instruction)[1]);
  if (op == kSipush) return static_cast<int16_t>(instruction.operand);
  if (op < kLdc || op > kLdc2W) return std::nullopt;
  const classfile::Tag tag = pool.TagAt(instruction.operand);
  if (tag != classfile::Tag::kInteger && tag != classfile::Tag::kLong) return std::nullopt;
  return pool.Integer(instruction.operand);
}

// The solver's domain. What it notes about an instruction is replaced at each visit, so that only
// the fixed point's notes remain.
class Tracer : public Agreement {
 public:
  using State = classfile::MachineState<Value>;

  Tracer(const classfile::Member& method, const classfile::Code& code, ClassSummaries& summaries)
      : method_(method),
        code_(code),
        summaries_(summaries),
        pool_(summaries.file().pool),
        terms_(summaries.terms()),
        evicts_if_true_(pool_.Utf8(method.name) == "removeEldestEntry") {}

  bool Solve() {
    State entry(code_);
    const std::string_view descriptor = pool_.Utf8(method_.descriptor);
    const size_t receiver = (method_.access & classfile::kAccStatic) == 0 ? 1 : 0;
    const size_t inputs = receiver + classfile::ShapeOf(descriptor).parameter_slots;
    for (size_t slot = 0; slot < std::min(inputs, entry.locals); ++slot) {
      entry.slots[slot] = terms_.Intern({.kind = slot < receiver ? Term::kThis : Term::kParameter,
                                         .number = static_cast<int64_t>(slot)});
    }
    const ControlFlow flow(code_);
    return Solver(code_, flow, *this, summaries_.budget()).Run(std::move(entry)).ok();
  }

  bool Transfer(size_t index, State& state) {
    const Instruction& instruction = code_.instructions[index];
    if (instruction.opcode == classfile::kIinc && instruction.operand < state.locals) {
      state.slots[instruction.operand] = 0;
    }
    index_ = index;
    return Execute(instruction, pool_, state,
                   [&](Operands operands) { return Compute(instruction, operands, state); });
  }

  Summary Finish() && {
    Summary summary{.adds = {adds_.begin(), adds_.end()}};
    std::set<SizeCheck> checks;
    for (const auto& [index, some] : passed_checks_) checks.insert(some.begin(), some.end());
    for (const auto& [index, branch] : branches_) {
      int64_t& budget = summaries_.budget();
      if (budget > 0 && Enforces(code_, index, branch, effects_, terms_, budget)) {
        checks.insert({branch.collection, branch.limit, LineOf(index)});
      }
    }
    if (!results_.empty()) summary.result = results_.begin()->second;
    for (const auto& [index, result] : results_) {
      summary.result = Join(summary.result, result);
      const Term answer = terms_[result];
      if (evicts_if_true_ && answer.kind == Term::kIsFull && answer.number == 1) {
        checks.insert({answer.of, answer.limit, LineOf(index)});
      }
    }
    std::vector<Effect>& effects = summary.effects;
    for (const auto& [index, some] : effects_)
      effects.insert(effects.end(), some.begin(), some.end());
    std::ranges::sort(effects);
    effects.erase(std::unique(effects.begin(), effects.end()), effects.end());
    summary.checks.assign(checks.begin(), checks.end());
    return summary;
  }

 private:
  std::optional<int> LineOf(size_t index) const {
    return code_.LineAt(code_.instructions[index].offset, summaries_.file());
  }

  // A term that stands for what the current instruction gives, and nothing else.
  TermId Fresh(Term::Kind kind) {
    const int64_t method = &method_ - summaries_.file().methods.data();
    return terms_.Intern({.kind = kind, .number = method << 16 | index_});
  }

  TermId Whole(TermId id) const { return terms_[id].kind == Term::kPart ? terms_[id].of : id; }
  TermId ElementOf(TermId id) { return terms_.Intern({Term::kElement, Whole(id)}); }

  void Note(Effect::Kind kind, TermId collection, TermId position = 0) {
    if (collection != 0) effects_[index_].push_back({kind, Whole(collection), position});
  }

  // From now on a new object goes by the place where it was put. So it agrees with what another
  // path fetched from there, as in `if ((list = map.get(key)) == null) map.put(key, list = ...)`.
  void Place(TermId value, TermId place, State& state) const {
    if (terms_[value].kind == Term::kMade) std::ranges::replace(state.Used(), value, place);
  }

  TermId Compute(const Instruction& instruction, Operands operands, State& state) {
    using enum classfile::Opcode;
    const classfile::Opcode op = instruction.opcode;
    if (op >= kAconstNull && op <= kLdc2W) {
      const std::optional<int64_t> constant = PushedConstant(code_, instruction, pool_);
      return constant ? Constant(*constant) : Fresh(Term::kOpaque);
    }
    if (op >= kGetstatic && op <= kPutfield) return Access(instruction, operands, state);
    if (classfile::IsInvoke(op)) return Call(instruction, operands, state);
    if (op == kCheckcast || op == kI2l || op == kL2i) return operands.front();
    if (op == kNew) return Fresh(Term::kMade);
    if (op == kAaload) return ElementOf(operands.front());
    if (op >= kIadd && op <= kDcmpg && op != kIinc) return Calculate(op, operands);
    if (classfile::IsConditional(op)) {
      branches_.erase(index_);
      if (const auto branch = AsSizeBranch(op, operands, terms_)) branches_[index_] = *branch;
    }
    if (ReturnsValue(op)) results_[index_] = operands.front();
    if (op == kAastore) adds_.erase(index_);
    if (op == kAastore && terms_[operands[2]].kind != Term::kConstant) {
      adds_[index_] = operands[0];
      Place(operands[2], ElementOf(operands[0]), state);
    }
    return 0;
  }

  TermId Constant(int64_t value) {
    if (evicts_if_true_ && value == 1 && IsReturnedAtOnce()) {
      effects_.erase(index_);
      Note(Effect::kShrinks, terms_.Intern({Term::kThis}));
    }
    for (const int distance : {1, 3}) {
      const auto found = index_ < distance ? branches_.end() : branches_.find(index_ - distance);
      if (found == branches_.end() || !MakesBoolean(code_, found->first)) continue;
      const SizeBranch& branch = found->second;
      const bool is_full = branch.jumps_if_full == (distance == 3);
      return terms_.Intern(
          {Term::kIsFull, branch.collection, branch.limit, is_full ? value : 1 - value});
    }
    return terms_.Intern({.kind = Term::kConstant, .number = value});
  }

  bool IsReturnedAtOnce() const {
    if (index_ + 1 == std::ssize(code_.instructions)) return false;
    const Instruction& next = code_.instructions[index_ + 1];
    const Instruction& last =
        next.opcode == classfile::kGoto ? code_.instructions[next.operand] : next;
    return last.opcode == classfile::kIreturn;
  }

  TermId Calculate(classfile::Opcode op, Operands operands) {
    if (const TermId term = SizeArithmetic(op, operands, terms_)) return term;
    // A number that depends on a size, or that changes in a loop, is no limit.
    const auto is_steady = [&](TermId id) { return id != 0 && terms_[id].kind < Term::kSize; };
    const bool converts = op >= classfile::kI2l && op <= classfile::kI2s;
    const TermId right = converts ? operands.front() : operands[operands.size() / 2];
    return is_steady(operands.front()) && is_steady(right) ? Fresh(Term::kOpaque) : 0;
  }

  TermId Access(const Instruction& instruction, Operands operands, State& state) {
    const classfile::Opcode op = instruction.opcode;
    const bool is_static = op == classfile::kGetstatic || op == classfile::kPutstatic;
    const TermId field = terms_.Intern({.kind = is_static ? Term::kStatic : Term::kField,
                                        .of = is_static ? 0 : operands.front(),
                                        .number = instruction.operand});
    if (op == classfile::kGetstatic || op == classfile::kGetfield) return field;
    if (summaries_.outline().At(instruction.operand).collection) {
      effects_.erase(index_);
      Note(Effect::kShrinks, field);
      Place(operands.back(), field, state);
    }
    return 0;
  }

  TermId Call(const Instruction& instruction, Operands operands, State& state) {
    if (instruction.opcode == classfile::kInvokedynamic) return 0;
    effects_.erase(index_);
    adds_.erase(index_);
    const classfile::MemberRef callee = pool_.Member(instruction.operand);
    const bool is_static = instruction.opcode == classfile::kInvokestatic;
    TermId result = 0;
    const Summary* own = summaries_.OfCallee(instruction.operand);
    if (own != nullptr) result = Import(*own, operands);
    const Model model = summaries_.outline().ModelOf(callee);
    // A size that this class counts by hand is still the size of its object.
    if (result != 0 && (!model.Has(Does::kMeasures) || terms_[result].kind == Term::kSize))
      return result;
    if (is_static && operands.empty()) return Returned(callee);
    if (is_static && model.Has(Does::kMirrors, OperandOfParameter(0)) && !model.Has(Does::kReads))
      return operands.front();
    if (is_static && own != nullptr) return Returned(callee);
    // Another class's static method is read as an extension of its first argument, as Kotlin's are.
    result = CallOn(operands.front(), callee, model, is_static, operands, state);
    if (result != 0) return result;
    return is_static ? Returned(callee) : Fresh(Term::kOpaque);
  }

  // The result of a static method, which is a factory if it gives a collection.
  TermId Returned(const classfile::MemberRef& callee) {
    const std::string_view type = classfile::ShapeOf(callee.descriptor).result;
    return Fresh(IsCollectionClass(classfile::ClassNameOf(type)) ? Term::kMade : Term::kOpaque);
  }

  // Returns the callee's result, if its inputs explain that.
  TermId Import(const Summary& callee, Operands arguments) {
    summaries_.budget() -= std::ssize(callee.effects) + std::ssize(callee.checks);
    const auto translate = [&](TermId id) { return terms_.Substitute(id, arguments); };
    const auto is_private = [&](TermId id) {
      return terms_[id].kind == Term::kMade || terms_[id].kind == Term::kOpaque;
    };
    for (const Effect& effect : callee.effects) {
      if (is_private(effect.collection)) continue;
      Note(effect.kind, translate(effect.collection), translate(effect.position));
    }
    passed_checks_.erase(index_);
    for (const SizeCheck& check : callee.checks) {
      if (is_private(check.collection) ||
          !(terms_.ComesFromCaller(check.collection) || terms_.ComesFromCaller(check.limit))) {
        continue;
      }
      passed_checks_[index_].push_back(
          {translate(check.collection), translate(check.limit), check.line});
    }
    return is_private(callee.result) ? 0 : translate(callee.result);
  }

  // What the call does if `target` is a collection. Returns its result, if that is known.
  TermId CallOn(TermId target, const classfile::MemberRef& callee, const Model& model,
                bool is_static, Operands operands, State& state) {
    const Mention mention = summaries_.outline().At(code_.instructions[index_].operand);
    if (mention.shrinks) Note(Effect::kShrinks, target);
    if (is_static) return 0;
    if (mention.measures) return terms_.Intern({Term::kSize, target});
    if (model.Has(Does::kMirrors, kReceiver)) return target;
    if (model.Has(Does::kViews, kReceiver) && !model.Has(Does::kReads))
      return terms_.Intern({Term::kPart, Whole(target)});
    if (operands.size() > 1 && callee.descriptor.starts_with("(I")) {
      Note(Effect::kIndexes, target, operands[1]);
    }
    // A map's entry stands for its value.
    if (callee.name == "getValue" && terms_[target].kind == Term::kElement) return target;
    const TermId element = model.Lends(kReceiver) ? ElementOf(target) : 0;
    if (mention.adds) {
      Note(Effect::kAdds, target);
      adds_[index_] = target;
      if (operands.size() > 1 && callee.name.starts_with("put")) {
        Place(operands.back(), ElementOf(target), state);
      }
    }
    return element;
  }

  const classfile::Member& method_;
  const classfile::Code& code_;
  ClassSummaries& summaries_;
  const classfile::ConstantPool& pool_;
  Terms& terms_;
  const bool evicts_if_true_;
  uint16_t index_ = 0;  // Of the current instruction.

  Effects effects_;
  std::map<uint16_t, TermId> adds_;
  std::map<uint16_t, TermId> results_;
  std::map<uint16_t, SizeBranch> branches_;
  std::map<uint16_t, std::vector<SizeCheck>> passed_checks_;
};

}  // namespace

Summary Summarise(const classfile::Member& method, const classfile::Code& code,
                  ClassSummaries& summaries) {
  Tracer tracer(method, code, summaries);
  return tracer.Solve() ? std::move(tracer).Finish() : Summary{};
}

}  // namespace weft::bounds
