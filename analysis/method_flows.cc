#include "analysis/method_flows.h"

#include <algorithm>
#include <bit>

#include "absl/container/inlined_vector.h"
#include "analysis/dataflow.h"
#include "analysis/lattices.h"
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
  if (classfile::IsInvoke(op)) {
    const std::string_view descriptor = pool.Descriptor(instruction.operand);
    return descriptor.ends_with(';') ||
           (descriptor.size() > 1 && descriptor[descriptor.size() - 2] == '[');
  }
  // Containers are followed only to name the field that holds what is put in them.
  if (IsFieldRead(instruction)) {
    const std::string_view type = pool.Descriptor(instruction.operand);
    return type.starts_with("Ljava/util/") || type.starts_with("[L") || type.starts_with("[[");
  }
  return (op >= classfile::kNew && op <= classfile::kAnewarray) || op == classfile::kMultianewarray;
}

// The first operand that an instruction may let out of the method. Past the last if none.
size_t FirstLeavingSlot(classfile::Opcode op) {
  if (op == classfile::kPutfield) return 1;
  if (op == classfile::kAastore) return 2;
  const bool all = classfile::IsInvoke(op) || op == classfile::kPutstatic ||
                   op == classfile::kAreturn || op == classfile::kAthrow;
  return all ? 0 : SIZE_MAX;
}

// Follows up to 64 origins at once, one bit each.
class Aliases : public Possibilities {
 public:
  using State = classfile::MachineState<Value>;
  static constexpr size_t kBatch = 64;

  Aliases(const classfile::Code& code, const classfile::ConstantPool& pool, std::vector<Use>& uses)
      : code_(code), pool_(pool), uses_(uses), made_(code.instructions.size()) {}

  // Returns the state on entry.
  State Follow(std::span<const Origin> origins) {
    for (const Origin origin : origins_) {
      if (origin < ParameterOrigin(0)) made_[origin] = 0;
    }
    origins_ = origins;
    fields_ = 0;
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
      for (size_t slot = FirstLeavingSlot(instruction.opcode); slot < operands.size(); ++slot) {
        for (Value bits = operands[slot] & ~fields_; bits != 0; bits &= bits - 1) {
          Use& use = uses_.emplace_back();
          use.origin = origins_[std::countr_zero(bits)];
          use.index = index;
          use.slot = slot;
          use.opcode = instruction.opcode;
          use.constant = instruction.operand;
          use.container = FieldOf(operands.front());
        }
      }
      return made_[index];
    });
  }

 private:
  uint16_t FieldOf(Value value) const {
    if ((value & fields_) == 0) return 0;
    return code_.instructions[origins_[std::countr_zero(value & fields_)]].operand;
  }

  const classfile::Code& code_;
  const classfile::ConstantPool& pool_;
  std::vector<Use>& uses_;
  absl::InlinedVector<Value, 128> made_;
  std::span<const Origin> origins_;
  Value fields_ = 0;
};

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
    // The solver does not carry a subroutine's stores back to its caller.
    if (classfile::IsSubroutineCall(code.instructions[index].opcode)) {
      return absl::UnimplementedError("it has subroutines");
    }
    if (IsOrigin(code.instructions[index], file.pool)) origins.push_back(index);
  }

  std::vector<Use> uses;  // With repeats.
  uses.reserve(code.instructions.size());
  const ControlFlow flow(code);
  Aliases domain(code, file.pool, uses);
  int64_t budget = kDataflowBudget;
  for (std::span<const Origin> rest = origins; !rest.empty();) {
    const size_t batch = std::min(rest.size(), Aliases::kBatch);
    WEFT_RETURN_IF_ERROR(Solver(code, flow, domain, budget).Run(domain.Follow(rest.first(batch))));
    rest = rest.subspan(batch);
  }
  // Compares the fields that nearly always decide in one step.
  std::ranges::sort(uses, [](const Use& a, const Use& b) {
    const auto key = [](const Use& use) {
      return uint64_t{use.origin} << 32 | uint64_t{use.index} << 16 | use.slot;
    };
    return key(a) != key(b) ? key(a) < key(b) : a < b;
  });
  MethodFlows flows;
  flows.uses_.assign(uses.begin(), std::unique(uses.begin(), uses.end()));
  return flows;
}

std::span<const Use> MethodFlows::UsesOf(Origin origin) const {
  return {std::ranges::lower_bound(uses_, origin, {}, &Use::origin),
          std::ranges::upper_bound(uses_, origin, {}, &Use::origin)};
}

}  // namespace weft
