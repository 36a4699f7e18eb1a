#include "analysis/sites/constructions.h"

#include <algorithm>
#include <span>
#include <utility>

#include "analysis/flow/dataflow.h"
#include "analysis/flow/lattices.h"
#include "base/status_macros.h"

namespace weft {
namespace {

using classfile::Instruction;

class Unfinished : public Agreement {
 public:
  // A value is the position of a `new` plus one for its uninitialised object, or one of these two.
  static constexpr Value kOther = 0;
  static constexpr Value kChain = UINT32_MAX;
  using State = classfile::MachineState<Value>;

  Unfinished(const classfile::Code& code, const classfile::ConstantPool& pool)
      : code_(code), pool_(pool), seen_(code.instructions.size()) {}

  bool Transfer(size_t index, State& state) {
    const Instruction& instruction = code_.instructions[index];
    if (state.Depth() > 0 && state.Used().back() == kChain &&
        (instruction.opcode == classfile::kAstore || instruction.opcode == classfile::kDup)) {
      state.Used().back() = kOther;
    }
    return Execute(instruction, pool_, state, [&](std::span<const Value> operands) -> Value {
      switch (instruction.opcode) {
        case classfile::kNew:
          return index + 1;
        case classfile::kInvokespecial:
          Initialise(index, operands, state);
          return kOther;
        case classfile::kInvokevirtual:
          return ExtendChain(index, operands.front());
        default:
          return kOther;
      }
    });
  }

  Constructions Result() const {
    Constructions found;
    for (size_t index = 0; index < seen_.size(); ++index) {
      const auto [receiver, left_on_stack] = seen_[index];
      if (receiver == kChain) {
        found.chain_ends.push_back(index);
      } else if (receiver != kOther) {
        found.calls.push_back(
            {static_cast<uint16_t>(receiver - 1), static_cast<uint16_t>(index), left_on_stack});
      }
    }
    std::ranges::sort(found.calls, {}, [](const Construction& each) {
      return std::pair(each.allocation, each.call);
    });
    return found;
  }

 private:
  struct Call {
    Value receiver = kOther;
    bool left_on_stack = false;
  };

  void Initialise(size_t index, std::span<const Value> operands, State& state) {
    const Value object = operands.front();
    seen_[index] = {};
    if (object == kOther || object == kChain) return;
    const classfile::MemberRef callee = pool_.Member(code_.instructions[index].operand);
    if (callee.name != "<init>") return;
    const size_t beneath = state.top - operands.size();
    const bool left_on_stack = beneath > state.locals && state.slots[beneath - 1] == object;
    seen_[index] = {object, left_on_stack};
    std::ranges::replace(state.Used(), object, kOther);
    if (left_on_stack && IsStringBuilder(callee.owner)) state.slots[beneath - 1] = kChain;
  }

  Value ExtendChain(size_t index, Value receiver) {
    seen_[index] = {};
    if (receiver != kChain) return kOther;
    const std::string_view name = pool_.Member(code_.instructions[index].operand).name;
    if (name == "toString") seen_[index] = {kChain};
    return name == "append" ? kChain : kOther;
  }

  const classfile::Code& code_;
  const classfile::ConstantPool& pool_;
  std::vector<Call> seen_;
};

}  // namespace

absl::StatusOr<Constructions> FindConstructions(const classfile::Code& code,
                                                const classfile::ConstantPool& pool) {
  const ControlFlow flow(code);
  Unfinished domain(code, pool);
  int64_t budget = kDataflowBudget;
  WEFT_RETURN_IF_ERROR(Solver(code, flow, domain, budget).Run(Unfinished::State(code)));
  return domain.Result();
}

}  // namespace weft
