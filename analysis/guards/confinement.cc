#include "analysis/guards/confinement.h"

#include <algorithm>
#include <bit>

#include "analysis/flow/dataflow.h"
#include "classfile/descriptor.h"

namespace weft::guards {
namespace {

using classfile::Instruction;

class Births {
 public:
  // A bit for each birth whose latest object it may be, and `kMixed` if it may be anything else.
  using Value = uint64_t;
  using State = classfile::MachineState<Value>;
  static constexpr size_t kMost = 63;

  Births(const classfile::Code& code, const classfile::ConstantPool& pool,
         std::span<const uint16_t> births, Hierarchy& hierarchy)
      : code_(code),
        pool_(pool),
        births_(births),
        hierarchy_(hierarchy),
        seen_(code.instructions.size()) {}

  static Value Join(Value a, Value b) { return a == b ? a : a | b | kMixed; }

  bool Transfer(size_t index, State& state) {
    const Instruction& instruction = code_.instructions[index];
    seen_[index] = {.reached = true};
    for (const Value value : state.Used()) {
      if (IsOne(value)) seen_[index].held |= value;
    }
    if (classfile::IsSubroutineCall(instruction.opcode)) return false;
    return Execute(instruction, pool_, state, [&](std::span<const Value> operands) -> Value {
      if (instruction.opcode == classfile::kCheckcast) return operands.front();
      if (!operands.empty() && IsOne(operands.front()) && KeepsReceiver(instruction)) {
        seen_[index].receiver = operands.front();
        operands = operands.subspan(1);
      }
      if (!OnlyLooks(instruction.opcode)) {
        for (const Value operand : operands) escaped_ |= operand;
      }
      const auto birth = std::ranges::find(births_, index);
      return birth == births_.end() ? 0 : Value{1} << (birth - births_.begin());
    });
  }

  std::vector<Confined> Result() const {
    std::vector<Confined> found;
    // The verifier follows dead code too.
    if (!std::ranges::all_of(seen_, &Seen::reached)) return found;
    for (size_t i = 0; i < births_.size(); ++i) {
      const Value bit = Value{1} << i;
      if ((escaped_ & bit) != 0) continue;
      Confined& confined = found.emplace_back(Confined{births_[i]});
      for (size_t index = 0; index < seen_.size(); ++index) {
        confined.held.push_back((seen_[index].held & bit) != 0);
        if (seen_[index].receiver == bit) confined.uses.push_back(index);
      }
    }
    return found;
  }

 private:
  static constexpr Value kMixed = Value{1} << kMost;

  struct Seen {
    bool reached = false;
    Value held = 0;
    Value receiver = 0;
  };

  static bool IsOne(Value value) { return std::has_single_bit(value) && value != kMixed; }

  static bool OnlyLooks(classfile::Opcode op) {
    return classfile::IsConditional(op) || op == classfile::kPop || op == classfile::kInstanceof;
  }

  // A method that returns its own class's kind, as a buffer's do, may return the receiver.
  bool KeepsReceiver(const Instruction& call) const {
    if (call.opcode != classfile::kInvokevirtual && call.opcode != classfile::kInvokeinterface)
      return false;
    const classfile::MemberRef callee = pool_.Member(call.operand);
    const std::string_view result = classfile::ShapeOf(callee.descriptor).result;
    return (!result.starts_with('L') || result == "Ljava/lang/Object;" ||
            result == "Ljava/lang/String;") &&
           hierarchy_.IsJdk(callee.owner);
  }

  const classfile::Code& code_;
  const classfile::ConstantPool& pool_;
  std::span<const uint16_t> births_;
  Hierarchy& hierarchy_;
  std::vector<Seen> seen_;
  Value escaped_ = 0;
};

}  // namespace

std::vector<Confined> FindConfined(const classfile::Code& code, const classfile::ConstantPool& pool,
                                   std::span<const uint16_t> births, Hierarchy& hierarchy) {
  const ControlFlow flow(code);
  Births domain(code, pool, births.first(std::min(births.size(), Births::kMost)), hierarchy);
  int64_t budget = kDataflowBudget;
  if (!Solver(code, flow, domain, budget).Run(Births::State(code)).ok()) return {};
  return domain.Result();
}

}  // namespace weft::guards
