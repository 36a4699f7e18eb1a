#include "classfile/slot_machine.h"

#include "classfile/descriptor.h"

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
      return pool.Member(index).descriptor;
  }
}

StackEffect EffectOf(const Instruction& instruction, const ConstantPool& pool) {
  const Opcode op = instruction.opcode;
  const size_t pops = kOpcodes[op].pops;
  const auto field_slots = [&]() -> size_t {
    return SlotsOf(pool.Member(instruction.operand).descriptor);
  };
  switch (op) {
    case kLdc:
    case kLdcW:
    case kDup:
    case kDupX1:
    case kDupX2:
      return {pops, pops + 1};
    case kLdc2W:
    case kDup2:
    case kDup2X1:
    case kDup2X2:
      return {pops, pops + 2};
    case kSwap:
      return {pops, pops};
    case kGetstatic:
    case kGetfield:
      return {pops, field_slots()};
    case kPutstatic:
    case kPutfield:
      return {pops + field_slots(), 0};
    case kMultianewarray:
      return {instruction.dimensions, 1};
    case kInvokevirtual:
    case kInvokespecial:
    case kInvokestatic:
    case kInvokeinterface:
    case kInvokedynamic: {
      const CallShape shape = ShapeOf(pool.Member(instruction.operand).descriptor);
      return {pops + shape.parameter_slots, static_cast<size_t>(SlotsOf(shape.result))};
    }
    default:
      return {pops, static_cast<size_t>(SlotsOf(kOpcodes[op].result))};
  }
}

}  // namespace weft::classfile
