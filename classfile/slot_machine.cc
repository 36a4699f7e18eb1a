#include "classfile/slot_machine.h"

namespace weft::classfile {

std::string_view TypeOfConstant(const ConstantPool& pool, uint16_t index) {
  switch (pool.TagAt(index)) {
    case Tag::kInteger:
      return "I";
    case Tag::kFloat:
      return "F";
    case Tag::kLong:
      return "J";
    case Tag::kDouble:
      return "D";
    case Tag::kString:
      return "Ljava/lang/String;";
    case Tag::kClass:
      return "Ljava/lang/Class;";
    case Tag::kMethodType:
      return "Ljava/lang/invoke/MethodType;";
    case Tag::kMethodHandle:
      return "Ljava/lang/invoke/MethodHandle;";
    default:
      return pool.Descriptor(index);
  }
}

StackEffect EffectByOperands(const Instruction& instruction, const ConstantPool& pool) {
  const Opcode op = instruction.opcode;
  if (op == kMultianewarray) return {instruction.dimensions, 1};
  const size_t pops = kOpcodes[op].pops;
  const std::string_view descriptor = pool.Descriptor(instruction.operand);
  if (IsInvoke(op)) {
    const CallShape shape = ShapeOf(descriptor);
    return {pops + shape.parameter_slots, static_cast<size_t>(SlotsOf(shape.result))};
  }
  const size_t slots = SlotsOf(descriptor);
  return op == kGetstatic || op == kGetfield ? StackEffect{pops, slots}
                                             : StackEffect{pops + slots, 0};
}

}  // namespace weft::classfile
