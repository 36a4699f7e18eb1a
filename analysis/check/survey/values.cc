#include "analysis/check/survey/values.h"

#include <algorithm>
#include <array>

#include "analysis/flow/dataflow.h"
#include "classfile/descriptor.h"
#include "specs/models/models.h"

namespace weft::check {
namespace {

constexpr size_t kMostSlots = 255;  // JVMS 4.3.3.

// Up to four definitions, each one more than its `Def`, largest first.
struct Reaching {
  static constexpr uint16_t kTooMany = UINT16_MAX;

  static Reaching Of(Def def) { return {{static_cast<uint16_t>(def + 1)}}; }
  bool operator==(const Reaching&) const = default;

  std::array<uint16_t, 4> defs = {};
};

class ReachingDefs {
 public:
  using Value = Reaching;
  using State = classfile::MachineState<Value>;

  static Value Join(Value a, Value b) {
    if (a == b) return a;
    std::array<uint16_t, 8> both = {};
    std::ranges::set_union(a.defs, b.defs, both.begin(), std::greater());
    if (both[0] == Reaching::kTooMany || both[4] != 0) return {{Reaching::kTooMany}};
    return {{both[0], both[1], both[2], both[3]}};
  }

  ReachingDefs(const classfile::Code& code, const classfile::ConstantPool& pool)
      : code_(code), pool_(pool) {}

  bool Transfer(size_t index, State& state) {
    const classfile::Instruction& instruction = code_.instructions[index];
    if (instruction.opcode == classfile::kIinc && instruction.operand < state.locals) {
      Note(index, 0, state.slots[instruction.operand]);
      state.slots[instruction.operand] = Reaching::Of(index);
    }
    if (classfile::IsSubroutineCall(instruction.opcode)) return false;
    return Execute(instruction, pool_, state, [&](std::span<const Value> operands) {
      if (instruction.opcode == classfile::kCheckcast) return operands.front();
      complete &= operands.size() <= kMostSlots;
      operands = operands.first(std::min(operands.size(), kMostSlots));
      for (size_t slot = 0; slot < operands.size(); ++slot)
        Note(index, OperandAt(instruction, slot), operands[slot]);
      return Reaching::Of(index);
    });
  }

  std::vector<Values::Use> uses;  // With repeats.
  bool complete = true;

 private:
  size_t OperandAt(const classfile::Instruction& instruction, size_t slot) const {
    const classfile::Opcode op = instruction.opcode;
    if (!classfile::IsInvoke(op)) return op == classfile::kPutstatic ? slot + 1 : slot;
    return OperandAtSlot(pool_.Descriptor(instruction.operand),
                         op != classfile::kInvokestatic && op != classfile::kInvokedynamic, slot);
  }

  void Note(uint32_t index, uint32_t operand, Value value) {
    for (const uint16_t def : value.defs) {
      complete &= def != Reaching::kTooMany;
      if (def != 0 && def != Reaching::kTooMany) uses.push_back({def - 1U, index, operand});
    }
  }

  const classfile::Code& code_;
  const classfile::ConstantPool& pool_;
};

auto PlaceOfUse(const Values::Use& use) { return std::pair(use.index, use.operand); }

}  // namespace

Values::Values(const Codebase& code, MethodId method)
    : size_(code[method].code->instructions.size()) {
  const classfile::Code& body = *code[method].code;
  ReachingDefs::State entry(body);
  size_t slot = 0;
  size_t operand = kReceiver;
  const auto pass = [&](int slots) {
    if (slots > 0 && slot < entry.locals) entry.slots[slot] = Reaching::Of(OfOperand(operand));
    slot += slots;
    ++operand;
  };
  pass(code[method].IsStatic() ? 0 : 1);
  for (const std::string_view type : classfile::ParameterTypes(code[method].descriptor))
    pass(classfile::SlotsOf(type));
  ReachingDefs domain(body, code.OwnerOf(method).file->pool);
  const ControlFlow flow(body);
  int64_t budget = kDataflowBudget;
  if (OfOperand(operand) >= Reaching::kTooMany ||
      !Solver(body, flow, domain, budget).Run(entry).ok()) {
    complete_ = false;
    return;
  }
  complete_ = domain.complete;
  by_def_ = std::move(domain.uses);
  std::ranges::sort(by_def_);
  by_def_.erase(std::unique(by_def_.begin(), by_def_.end()), by_def_.end());
  by_index_ = by_def_;
  std::ranges::stable_sort(by_index_, {}, PlaceOfUse);
}

Defs Values::Sources(uint32_t index, size_t operand) const {
  Defs defs;
  const std::pair<uint32_t, uint32_t> place(index, operand);
  for (auto use = std::ranges::lower_bound(by_index_, place, {}, PlaceOfUse);
       use != by_index_.end() && PlaceOfUse(*use) == place; ++use)
    defs.push_back(use->def);
  return defs;
}

std::optional<Def> Values::Source(uint32_t index, size_t operand) const {
  const Defs defs = Sources(index, operand);
  return defs.size() == 1 ? std::optional(defs[0]) : std::nullopt;
}

std::span<const Values::Use> Values::UsesOf(Def def) const {
  return {std::ranges::lower_bound(by_def_, def, {}, &Use::def),
          std::ranges::upper_bound(by_def_, def, {}, &Use::def)};
}

}  // namespace weft::check
