#include "analysis/escape/method_flows.h"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

#include "absl/container/inlined_vector.h"
#include "analysis/flow/dataflow.h"
#include "analysis/flow/lattices.h"
#include "base/status_macros.h"
#include "classfile/descriptor.h"

namespace weft {
namespace {

using classfile::Instruction;

bool IsFieldRead(const Instruction& instruction) {
  return instruction.opcode == classfile::kGetfield || instruction.opcode == classfile::kGetstatic;
}

bool IsOrigin(const Instruction& instruction, const classfile::ConstantPool& pool) {
  const classfile::Opcode op = instruction.opcode;
  if (classfile::IsInvoke(op)) return pool.SlotsOfCall(instruction.operand).gives_reference;
  // Containers are followed only to name the field that holds what is put in them.
  if (IsFieldRead(instruction)) {
    const std::string_view type = pool.Descriptor(instruction.operand);
    return type.starts_with("Ljava/util/") || type.starts_with("[L") || type.starts_with("[[");
  }
  return (op >= classfile::kNew && op <= classfile::kAnewarray) || op == classfile::kMultianewarray;
}

constexpr uint8_t kNoneLeaves = UINT8_MAX;
// By opcode, the first operand that an instruction may let out of the method.
constexpr auto kFirstLeavingSlot = [] {
  using enum classfile::Opcode;
  std::array<uint8_t, 256> slots = {};
  slots.fill(kNoneLeaves);
  for (const auto op : {kInvokevirtual, kInvokespecial, kInvokestatic, kInvokeinterface,
                        kInvokedynamic, kPutstatic, kAreturn, kAthrow}) {
    slots[op] = 0;
  }
  slots[kPutfield] = 1;
  slots[kAastore] = 2;
  return slots;
}();

// Follows up to 64 origins at once, one bit each.
class Aliases : public Possibilities {
 public:
  using State = classfile::MachineState<Value>;
  static constexpr size_t kBatch = 64;

  Aliases(const classfile::Code& code, const classfile::ConstantPool& pool)
      : code_(code), pool_(pool), made_(code.instructions.size()) {
    exits_.reserve(code.instructions.size());
  }

  // Returns the state on entry.
  State Follow(std::span<const Origin> origins) {
    for (const Origin origin : origins_) {
      if (origin < ParameterOrigin(0)) made_[origin] = 0;
    }
    origins_ = origins;
    fields_ = 0;
    exits_.clear();
    counts_ = {};
    State entry(code_);
    for (size_t bit = 0; bit < origins.size(); ++bit) {
      const Value value = Value{1} << bit;
      if (origins[bit] >= ParameterOrigin(0)) {
        entry.slots[origins[bit] - ParameterOrigin(0)] = value;
      } else {
        made_[origins[bit]] = value;
        if (IsFieldRead(code_.instructions[origins[bit]])) fields_ |= value;
      }
    }
    return entry;
  }

  bool Transfer(size_t index, State& state) {
    const Instruction& instruction = code_.instructions[index];
    return Execute(instruction, pool_, state, [&](std::span<const Value> operands) {
      if (instruction.opcode == classfile::kCheckcast) return operands.front();
      for (size_t slot = kFirstLeavingSlot[instruction.opcode]; slot < operands.size(); ++slot) {
        for (Value bits = operands[slot] & ~fields_; bits != 0; bits &= bits - 1) {
          const int bit = std::countr_zero(bits);
          Exit& exit = exits_.emplace_back();
          exit.bit = bit;
          exit.index = index;
          exit.slot = slot;
          exit.container = FieldOf(operands.front());
          ++counts_[bit];
        }
      }
      return made_[index];
    });
  }

  // Appends the batch's uses, in the order of its origins.
  void AppendUses(std::vector<Use>& uses) const {
    std::array<uint32_t, kBatch> next;
    std::exclusive_scan(counts_.begin(), counts_.begin() + origins_.size(), next.begin(),
                        uses.size());
    uses.insert(uses.end(), exits_.size(), Use());
    for (const Exit& exit : exits_) {
      const Instruction& instruction = code_.instructions[exit.index];
      uses[next[exit.bit]++] = {origins_[exit.bit], exit.index,          exit.slot,
                                instruction.opcode, instruction.operand, exit.container};
    }
  }

 private:
  struct Exit {
    uint16_t bit;
    uint16_t index;
    uint16_t slot;
    uint16_t container;
  };

  uint16_t FieldOf(Value value) const {
    if ((value & fields_) == 0) return 0;
    return code_.instructions[origins_[std::countr_zero(value & fields_)]].operand;
  }

  const classfile::Code& code_;
  const classfile::ConstantPool& pool_;
  std::vector<Exit> exits_;                   // With repeats.
  std::array<uint32_t, kBatch> counts_ = {};  // Of `exits_`, by bit.
  absl::InlinedVector<Value, 128> made_;
  std::span<const Origin> origins_;
  Value fields_ = 0;
};

// Sorts uses that are grouped by origin, the parameters' first, and drops the repeats.
void SortUses(std::vector<Use>& uses) {
  const auto of_parameter = [](const Use& use) { return use.origin >= ParameterOrigin(0); };
  std::rotate(uses.begin(), std::ranges::partition_point(uses, of_parameter), uses.end());
  for (auto first = uses.begin(); first != uses.end();) {
    const auto last = std::find_if(first, uses.end(),
                                   [&](const Use& use) { return use.origin != first->origin; });
    // Only a block that is visited again breaks a group's order.
    if (!std::is_sorted(first, last)) std::sort(first, last);
    first = last;
  }
  uses.erase(std::unique(uses.begin(), uses.end()), uses.end());
}

}  // namespace

absl::StatusOr<MethodFlows> MethodFlows::Of(const classfile::ClassFile& file,
                                            const classfile::Member& method,
                                            const classfile::Code& code) {
  absl::InlinedVector<Origin, Aliases::kBatch> origins;
  uint32_t slot = 0;
  if ((method.access & classfile::kAccStatic) == 0) origins.push_back(ParameterOrigin(slot++));
  for (const std::string_view type : classfile::ParameterTypes(file.pool.Utf8(method.descriptor))) {
    if (classfile::IsReference(type)) origins.push_back(ParameterOrigin(slot));
    slot += classfile::SlotsOf(type);
  }
  if (slot > code.max_locals) return absl::InvalidArgumentError("its parameters have no locals");
  for (size_t index = 0; index < code.instructions.size(); ++index) {
    if (code.instructions[index].opcode < classfile::kJsr) continue;
    // The solver does not carry a subroutine's stores back to its caller.
    if (classfile::IsSubroutineCall(code.instructions[index].opcode)) {
      return absl::UnimplementedError("it has subroutines");
    }
    if (IsOrigin(code.instructions[index], file.pool)) origins.push_back(index);
  }

  MethodFlows flows;
  const ControlFlow flow(code);
  Aliases domain(code, file.pool);
  int64_t budget = kDataflowBudget;
  for (std::span<const Origin> rest = origins; !rest.empty();) {
    const size_t batch = std::min(rest.size(), Aliases::kBatch);
    WEFT_RETURN_IF_ERROR(Solver(code, flow, domain, budget).Run(domain.Follow(rest.first(batch))));
    domain.AppendUses(flows.uses_);
    rest = rest.subspan(batch);
  }
  SortUses(flows.uses_);
  return flows;
}

std::span<const Use> MethodFlows::UsesOf(Origin origin) const {
  const auto first = std::ranges::lower_bound(uses_, origin, {}, &Use::origin);
  return {first,
          std::find_if(first, uses_.end(), [&](const Use& use) { return use.origin != origin; })};
}

}  // namespace weft
