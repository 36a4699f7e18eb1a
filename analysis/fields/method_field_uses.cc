#include "analysis/fields/method_field_uses.h"

#include <algorithm>
#include <map>
#include <span>

#include "analysis/flow/dataflow.h"
#include "analysis/flow/lattices.h"
#include "classfile/descriptor.h"

namespace weft {
namespace {

using classfile::Instruction;
using Bits = Possibilities::Value;

// Each other bit stands for the collection in one field, or for one that this method makes.
constexpr Bits kForeign = 1;
constexpr Bits kUnderConstruction = 2;

bool IsWrite(classfile::Opcode op) {
  return op == classfile::kPutfield || op == classfile::kPutstatic;
}

bool TouchesCollectionField(const Instruction& instruction, const classfile::ConstantPool& pool) {
  return instruction.opcode >= classfile::kGetstatic &&
         instruction.opcode <= classfile::kPutfield && IsCollectionField(pool, instruction.operand);
}

bool MakesCollection(const Instruction& instruction, const classfile::ConstantPool& pool,
                     const Models& models) {
  if (instruction.opcode == classfile::kNew) {
    const std::string_view type = pool.ClassName(instruction.operand);
    return IsCollectionClass(type) && !IsOfKind(ClassKind::kWeak, type);
  }
  if (instruction.opcode != classfile::kInvokestatic) return false;
  const classfile::MemberRef callee = pool.Member(instruction.operand);
  return IsCollectionClass(callee.owner) && models.Of(callee).Has(Does::kMakes);
}

class Collections : public Possibilities {
 public:
  using State = classfile::MachineState<Value>;

  Collections(const classfile::Code& code, const classfile::ConstantPool& pool,
              const Models& models, std::string_view method_name)
      : code_(code),
        pool_(pool),
        models_(models),
        name_(method_name),
        made_(code.instructions.size(), kForeign) {}

  // False if the method has too many collections, or code that the solver cannot follow.
  bool Solve() {
    Bits next = kUnderConstruction << 1;
    for (size_t index = 0; index < made_.size(); ++index) {
      const Instruction& instruction = code_.instructions[index];
      if (classfile::IsSubroutineCall(instruction.opcode) || next == 0) return false;
      if (TouchesCollectionField(instruction, pool_)) {
        const auto [field, added] = fields_.try_emplace(instruction.operand, next);
        made_[index] = field->second;
        if (added) next <<= 1;
      } else if (MakesCollection(instruction, pool_, models_)) {
        fresh_ |= made_[index] = next;
        next <<= 1;
      }
    }
    State entry(code_);
    std::ranges::fill(entry.Used(), kForeign);
    if (name_ == "<init>" && entry.locals > 0) entry.slots[0] = kUnderConstruction;
    const ControlFlow flow(code_);
    int64_t budget = kDataflowBudget;
    return Solver(code_, flow, *this, budget).Run(entry).ok();
  }

  bool Transfer(size_t index, State& state) {
    const Instruction& instruction = code_.instructions[index];
    const classfile::Opcode op = instruction.opcode;
    return Execute(instruction, pool_, state, [&](std::span<const Value> operands) {
      if (op == classfile::kCheckcast) return operands.front();
      if (classfile::IsInvoke(op)) return Call(index, operands);
      if (IsWrite(op) && IsCollectionField(pool_, instruction.operand)) {
        Assign(index, operands);
      } else if (!operands.empty() &&
                 (IsWrite(op) || op == classfile::kAastore || op == classfile::kAreturn)) {
        Note(index, operands.back(), FieldUseKind::kShare);
      }
      return made_[index];
    });
  }

  std::vector<InstructionUse> Uses() && {
    for (const auto& [field, bits] : fields_) {
      for (const Event& event : events_) {
        if ((event.bits & bits) == 0 || event.assigned == field) continue;
        uses_.push_back({field, event.index, event.kind});
      }
    }
    return std::move(uses_);
  }

 private:
  // Which fields an event concerns is known only at the end: a new collection may be assigned to
  // one after it was used.
  struct Event {
    Bits bits;
    uint16_t index;
    FieldUseKind kind;
    uint16_t assigned;
  };

  void Note(uint16_t index, Bits bits, FieldUseKind kind, uint16_t assigned = 0) {
    if (bits > (kForeign | kUnderConstruction)) events_.push_back({bits, index, kind, assigned});
  }

  void Assign(uint16_t index, std::span<const Value> operands) {
    const Instruction& instruction = code_.instructions[index];
    const uint16_t field = instruction.operand;
    const Bits value = operands.back();
    const bool first = instruction.opcode == classfile::kPutstatic
                           ? name_ == "<clinit>"
                           : operands.front() == kUnderConstruction;
    const bool is_new = value != 0 && (value & ~fresh_) == 0;
    if (!first) uses_.push_back({field, index, FieldUseKind::kReassign});
    if (first && is_new) uses_.push_back({field, index, FieldUseKind::kCreate});
    if (first && !is_new) uses_.push_back({field, index, FieldUseKind::kUnknown});
    fields_[field] |= value & fresh_;
    Note(index, value, FieldUseKind::kShare, field);
  }

  Value Call(uint16_t index, std::span<const Value> operands) {
    const Instruction& instruction = code_.instructions[index];
    const bool has_receiver = instruction.opcode != classfile::kInvokestatic &&
                              instruction.opcode != classfile::kInvokedynamic;
    const classfile::MemberRef callee = pool_.Member(instruction.operand);
    Value viewed = 0;
    for (size_t slot = 0; slot < operands.size(); ++slot) {
      const Bits bits = operands[slot];
      if (bits <= (kForeign | kUnderConstruction)) continue;
      const Model model = models_.Of(callee);
      const size_t operand = OperandAtSlot(callee.descriptor, has_receiver, slot);
      if (model.Has(Does::kRemoves, operand)) {
        Note(index, bits, FieldUseKind::kRemove);
      } else if (model.Changes(operand)) {
        Note(index, bits,
             model.Has(Does::kAdds, operand) ? FieldUseKind::kAdd : FieldUseKind::kRemove);
      } else if (model.Has(Does::kReturns, operand) ||
                 (model.Exposes(operand) && !model.Has(Does::kReads, operand))) {
        viewed |= bits;
      } else if (!model.Has(Does::kReads, operand) &&
                 (operand != kReceiver || callee.name != "<init>")) {
        Note(index, bits, FieldUseKind::kShare);
      }
    }
    return viewed != 0 ? viewed : made_[index];
  }

  const classfile::Code& code_;
  const classfile::ConstantPool& pool_;
  const Models& models_;
  std::string_view name_;
  std::vector<Bits> made_;
  std::map<uint16_t, Bits> fields_;  // A field's own bit, and those of what is assigned to it.
  Bits fresh_ = 0;
  std::vector<Event> events_;
  std::vector<InstructionUse> uses_;
};

}  // namespace

bool IsCollectionClass(std::string_view name) {
  return name.starts_with("java/util/") && IsOfKind(ClassKind::kCollection, name);
}

bool IsCollectionField(const classfile::ConstantPool& pool, uint16_t constant) {
  return pool.TagAt(constant) == classfile::Tag::kField &&
         IsCollectionClass(classfile::ClassNameOf(pool.Descriptor(constant)));
}

std::vector<InstructionUse> MethodFieldUses(const classfile::ClassFile& file,
                                            const classfile::Member& method,
                                            const classfile::Code& code, const Models& models) {
  std::vector<InstructionUse> unknown;
  for (size_t index = 0; index < code.instructions.size(); ++index) {
    const Instruction& instruction = code.instructions[index];
    if (!TouchesCollectionField(instruction, file.pool)) continue;
    unknown.push_back({instruction.operand, static_cast<uint16_t>(index)});
  }
  if (unknown.empty()) return {};
  Collections domain(code, file.pool, models, file.pool.Utf8(method.name));
  return domain.Solve() ? std::move(domain).Uses() : unknown;
}

}  // namespace weft
