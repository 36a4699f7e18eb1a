#ifndef WEFT_CLASSFILE_SLOT_MACHINE_H_
#define WEFT_CLASSFILE_SLOT_MACHINE_H_

#include <algorithm>
#include <array>
#include <span>
#include <string_view>
#include <vector>

#include "classfile/code.h"
#include "classfile/constant_pool.h"
#include "classfile/descriptor.h"

// The JVM's locals and operand stack (JVMS 2.6) over values of any kind. It knows how instructions
// move slots about; what they compute is left to the caller.
namespace weft::classfile {

// A long or a double takes two slots, of which the second holds `Value{}`.
template <typename Value>
struct MachineState {
  explicit MachineState(const Code& code)
      : slots(size_t{code.max_locals} + code.max_stack), locals(code.max_locals), top(locals) {}

  std::span<Value> Used() { return {slots.data(), top}; }
  std::span<const Value> Used() const { return {slots.data(), top}; }
  size_t Depth() const { return top - locals; }

  std::vector<Value> slots;  // The locals, then the stack.
  size_t locals;
  size_t top;
};

struct StackEffect {
  size_t pops = 0;
  size_t pushes = 0;
};

inline StackEffect EffectOf(const Instruction& instruction, const ConstantPool& pool) {
  struct Fixed {
    uint8_t pops;
    uint8_t pushes;
  };
  static constexpr auto kFixed = [] {
    std::array<Fixed, kOpcodes.size()> all = {};
    for (size_t op = 0; op < all.size(); ++op) {
      all[op] = {kOpcodes[op].pops, static_cast<uint8_t>(SlotsOf(kOpcodes[op].result))};
    }
    for (const Opcode op : {kDup, kDupX1, kDupX2}) all[op].pushes = all[op].pops + 1;
    for (const Opcode op : {kLdc2W, kDup2, kDup2X1, kDup2X2}) all[op].pushes = all[op].pops + 2;
    all[kSwap].pushes = 2;
    return all;
  }();
  const Opcode op = instruction.opcode;
  const size_t pops = kFixed[op].pops;
  const size_t pushes = kFixed[op].pushes;
  if (op < kGetstatic) return {pops, pushes};
  if (IsInvoke(op)) {
    const CallSlots call = pool.SlotsOfCall(instruction.operand);
    return {pops + call.parameters, call.result};
  }
  if (op <= kPutfield) {
    const size_t slots = SlotsOf(pool.Descriptor(instruction.operand));
    return op == kGetstatic || op == kGetfield ? StackEffect{pops, slots}
                                               : StackEffect{pops + slots, 0};
  }
  return {op == kMultianewarray ? instruction.dimensions : pops, pushes};
}

// The descriptor of the value that an `ldc` of this constant pushes.
std::string_view TypeOfConstant(const ConstantPool& pool, uint16_t index);

// Applies `instruction` to `state`. Unless it only moves slots, `compute(operands)` gives its
// result, and may change `state`'s other slots. False if the code breaks its own limits.
template <typename Value, typename Compute>
bool Execute(const Instruction& instruction, const ConstantPool& pool, MachineState<Value>& state,
             Compute&& compute) {
  const Opcode op = instruction.opcode;
  if (op == kAload || op == kIload) {  // Over a third of all code.
    if (instruction.operand >= state.locals || state.top >= state.slots.size()) return false;
    state.slots[state.top++] = state.slots[instruction.operand];
    return true;
  }
  const auto [pops, pushes] = EffectOf(instruction, pool);
  const size_t top = state.top - pops + pushes;
  if (pops > state.Depth() || top > state.slots.size()) return false;
  Value* const operands = state.slots.data() + state.top - pops;
  if (IsLoad(op) || IsStore(op)) {
    const size_t last = pops + pushes - 1;  // Of one slot or two.
    if (instruction.operand + last >= state.locals) return false;
    Value* const local = &state.slots[instruction.operand];
    const Value* const from = IsLoad(op) ? local : operands;
    Value* const to = IsLoad(op) ? operands : local;
    to[0] = from[0];
    to[last] = from[last];
  } else if (op == kDup) {
    operands[1] = operands[0];
  } else if (op == kSwap) {
    std::swap(operands[0], operands[1]);
  } else if (op >= kDupX1 && op <= kDup2X2) {
    const size_t copies = pushes - pops;
    for (size_t i = pops; i-- > 0;) operands[i + copies] = operands[i];
    for (size_t i = 0; i < copies; ++i) operands[i] = operands[pops + i];
  } else {
    const Value result = compute(std::span<const Value>(operands, pops));
    if (pushes > 0) operands[0] = result;
    if (pushes > 1) operands[1] = Value{};
  }
  state.top = top;
  return true;
}

}  // namespace weft::classfile

#endif  // WEFT_CLASSFILE_SLOT_MACHINE_H_
