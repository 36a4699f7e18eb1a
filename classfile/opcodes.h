#ifndef WEFT_CLASSFILE_OPCODES_H_
#define WEFT_CLASSFILE_OPCODES_H_

#include <array>
#include <cstdint>
#include <string_view>

namespace weft::classfile {

// JVMS chapter 6.
struct OpcodeInfo {
  std::string_view name;
  uint8_t length;  // 0 where it varies.
  uint8_t pops;    // Stack slots, besides those that a descriptor or an operand adds.
  char result;     // As in a descriptor, `V` for none; `?` where the operands decide.
};

// clang-format off
enum Opcode : uint8_t {
  kNop, kAconstNull, kIconstM1, kIconst0, kIconst1, kIconst2, kIconst3, kIconst4, kIconst5,
  kLconst0, kLconst1, kFconst0, kFconst1, kFconst2, kDconst0, kDconst1, kBipush, kSipush, kLdc,
  kLdcW, kLdc2W, kIload, kLload, kFload, kDload, kAload, kIload0, kIload1, kIload2, kIload3,
  kLload0, kLload1, kLload2, kLload3, kFload0, kFload1, kFload2, kFload3, kDload0, kDload1,
  kDload2, kDload3, kAload0, kAload1, kAload2, kAload3, kIaload, kLaload, kFaload, kDaload,
  kAaload, kBaload, kCaload, kSaload, kIstore, kLstore, kFstore, kDstore, kAstore, kIstore0,
  kIstore1, kIstore2, kIstore3, kLstore0, kLstore1, kLstore2, kLstore3, kFstore0, kFstore1,
  kFstore2, kFstore3, kDstore0, kDstore1, kDstore2, kDstore3, kAstore0, kAstore1, kAstore2,
  kAstore3, kIastore, kLastore, kFastore, kDastore, kAastore, kBastore, kCastore, kSastore, kPop,
  kPop2, kDup, kDupX1, kDupX2, kDup2, kDup2X1, kDup2X2, kSwap, kIadd, kLadd, kFadd, kDadd, kIsub,
  kLsub, kFsub, kDsub, kImul, kLmul, kFmul, kDmul, kIdiv, kLdiv, kFdiv, kDdiv, kIrem, kLrem, kFrem,
  kDrem, kIneg, kLneg, kFneg, kDneg, kIshl, kLshl, kIshr, kLshr, kIushr, kLushr, kIand, kLand,
  kIor, kLor, kIxor, kLxor, kIinc, kI2l, kI2f, kI2d, kL2i, kL2f, kL2d, kF2i, kF2l, kF2d, kD2i,
  kD2l, kD2f, kI2b, kI2c, kI2s, kLcmp, kFcmpl, kFcmpg, kDcmpl, kDcmpg, kIfeq, kIfne, kIflt, kIfge,
  kIfgt, kIfle, kIfIcmpeq, kIfIcmpne, kIfIcmplt, kIfIcmpge, kIfIcmpgt, kIfIcmple, kIfAcmpeq,
  kIfAcmpne, kGoto, kJsr, kRet, kTableswitch, kLookupswitch, kIreturn, kLreturn, kFreturn,
  kDreturn, kAreturn, kReturn, kGetstatic, kPutstatic, kGetfield, kPutfield, kInvokevirtual,
  kInvokespecial, kInvokestatic, kInvokeinterface, kInvokedynamic, kNew, kNewarray, kAnewarray,
  kArraylength, kAthrow, kCheckcast, kInstanceof, kMonitorenter, kMonitorexit, kWide,
  kMultianewarray, kIfnull, kIfnonnull, kGotoW, kJsrW,
};

inline constexpr std::array<OpcodeInfo, kJsrW + 1> kOpcodes = {{
  {"nop", 1, 0, 'V'}, {"aconst_null", 1, 0, 'L'}, {"iconst_m1", 1, 0, 'I'},
  {"iconst_0", 1, 0, 'I'}, {"iconst_1", 1, 0, 'I'}, {"iconst_2", 1, 0, 'I'},
  {"iconst_3", 1, 0, 'I'}, {"iconst_4", 1, 0, 'I'}, {"iconst_5", 1, 0, 'I'},
  {"lconst_0", 1, 0, 'J'}, {"lconst_1", 1, 0, 'J'}, {"fconst_0", 1, 0, 'F'},
  {"fconst_1", 1, 0, 'F'}, {"fconst_2", 1, 0, 'F'}, {"dconst_0", 1, 0, 'D'},
  {"dconst_1", 1, 0, 'D'}, {"bipush", 2, 0, 'I'}, {"sipush", 3, 0, 'I'}, {"ldc", 2, 0, '?'},
  {"ldc_w", 3, 0, '?'}, {"ldc2_w", 3, 0, '?'}, {"iload", 2, 0, 'I'}, {"lload", 2, 0, 'J'},
  {"fload", 2, 0, 'F'}, {"dload", 2, 0, 'D'}, {"aload", 2, 0, 'L'}, {"iload_0", 1, 0, 'I'},
  {"iload_1", 1, 0, 'I'}, {"iload_2", 1, 0, 'I'}, {"iload_3", 1, 0, 'I'}, {"lload_0", 1, 0, 'J'},
  {"lload_1", 1, 0, 'J'}, {"lload_2", 1, 0, 'J'}, {"lload_3", 1, 0, 'J'}, {"fload_0", 1, 0, 'F'},
  {"fload_1", 1, 0, 'F'}, {"fload_2", 1, 0, 'F'}, {"fload_3", 1, 0, 'F'}, {"dload_0", 1, 0, 'D'},
  {"dload_1", 1, 0, 'D'}, {"dload_2", 1, 0, 'D'}, {"dload_3", 1, 0, 'D'}, {"aload_0", 1, 0, 'L'},
  {"aload_1", 1, 0, 'L'}, {"aload_2", 1, 0, 'L'}, {"aload_3", 1, 0, 'L'}, {"iaload", 1, 2, 'I'},
  {"laload", 1, 2, 'J'}, {"faload", 1, 2, 'F'}, {"daload", 1, 2, 'D'}, {"aaload", 1, 2, 'L'},
  {"baload", 1, 2, 'I'}, {"caload", 1, 2, 'I'}, {"saload", 1, 2, 'I'}, {"istore", 2, 1, 'V'},
  {"lstore", 2, 2, 'V'}, {"fstore", 2, 1, 'V'}, {"dstore", 2, 2, 'V'}, {"astore", 2, 1, 'V'},
  {"istore_0", 1, 1, 'V'}, {"istore_1", 1, 1, 'V'}, {"istore_2", 1, 1, 'V'},
  {"istore_3", 1, 1, 'V'}, {"lstore_0", 1, 2, 'V'}, {"lstore_1", 1, 2, 'V'},
  {"lstore_2", 1, 2, 'V'}, {"lstore_3", 1, 2, 'V'}, {"fstore_0", 1, 1, 'V'},
  {"fstore_1", 1, 1, 'V'}, {"fstore_2", 1, 1, 'V'}, {"fstore_3", 1, 1, 'V'},
  {"dstore_0", 1, 2, 'V'}, {"dstore_1", 1, 2, 'V'}, {"dstore_2", 1, 2, 'V'},
  {"dstore_3", 1, 2, 'V'}, {"astore_0", 1, 1, 'V'}, {"astore_1", 1, 1, 'V'},
  {"astore_2", 1, 1, 'V'}, {"astore_3", 1, 1, 'V'}, {"iastore", 1, 3, 'V'}, {"lastore", 1, 4, 'V'},
  {"fastore", 1, 3, 'V'}, {"dastore", 1, 4, 'V'}, {"aastore", 1, 3, 'V'}, {"bastore", 1, 3, 'V'},
  {"castore", 1, 3, 'V'}, {"sastore", 1, 3, 'V'}, {"pop", 1, 1, 'V'}, {"pop2", 1, 2, 'V'},
  {"dup", 1, 1, '?'}, {"dup_x1", 1, 2, '?'}, {"dup_x2", 1, 3, '?'}, {"dup2", 1, 2, '?'},
  {"dup2_x1", 1, 3, '?'}, {"dup2_x2", 1, 4, '?'}, {"swap", 1, 2, '?'}, {"iadd", 1, 2, 'I'},
  {"ladd", 1, 4, 'J'}, {"fadd", 1, 2, 'F'}, {"dadd", 1, 4, 'D'}, {"isub", 1, 2, 'I'},
  {"lsub", 1, 4, 'J'}, {"fsub", 1, 2, 'F'}, {"dsub", 1, 4, 'D'}, {"imul", 1, 2, 'I'},
  {"lmul", 1, 4, 'J'}, {"fmul", 1, 2, 'F'}, {"dmul", 1, 4, 'D'}, {"idiv", 1, 2, 'I'},
  {"ldiv", 1, 4, 'J'}, {"fdiv", 1, 2, 'F'}, {"ddiv", 1, 4, 'D'}, {"irem", 1, 2, 'I'},
  {"lrem", 1, 4, 'J'}, {"frem", 1, 2, 'F'}, {"drem", 1, 4, 'D'}, {"ineg", 1, 1, 'I'},
  {"lneg", 1, 2, 'J'}, {"fneg", 1, 1, 'F'}, {"dneg", 1, 2, 'D'}, {"ishl", 1, 2, 'I'},
  {"lshl", 1, 3, 'J'}, {"ishr", 1, 2, 'I'}, {"lshr", 1, 3, 'J'}, {"iushr", 1, 2, 'I'},
  {"lushr", 1, 3, 'J'}, {"iand", 1, 2, 'I'}, {"land", 1, 4, 'J'}, {"ior", 1, 2, 'I'},
  {"lor", 1, 4, 'J'}, {"ixor", 1, 2, 'I'}, {"lxor", 1, 4, 'J'}, {"iinc", 3, 0, 'V'},
  {"i2l", 1, 1, 'J'}, {"i2f", 1, 1, 'F'}, {"i2d", 1, 1, 'D'}, {"l2i", 1, 2, 'I'},
  {"l2f", 1, 2, 'F'}, {"l2d", 1, 2, 'D'}, {"f2i", 1, 1, 'I'}, {"f2l", 1, 1, 'J'},
  {"f2d", 1, 1, 'D'}, {"d2i", 1, 2, 'I'}, {"d2l", 1, 2, 'J'}, {"d2f", 1, 2, 'F'},
  {"i2b", 1, 1, 'I'}, {"i2c", 1, 1, 'I'}, {"i2s", 1, 1, 'I'}, {"lcmp", 1, 4, 'I'},
  {"fcmpl", 1, 2, 'I'}, {"fcmpg", 1, 2, 'I'}, {"dcmpl", 1, 4, 'I'}, {"dcmpg", 1, 4, 'I'},
  {"ifeq", 3, 1, 'V'}, {"ifne", 3, 1, 'V'}, {"iflt", 3, 1, 'V'}, {"ifge", 3, 1, 'V'},
  {"ifgt", 3, 1, 'V'}, {"ifle", 3, 1, 'V'}, {"if_icmpeq", 3, 2, 'V'}, {"if_icmpne", 3, 2, 'V'},
  {"if_icmplt", 3, 2, 'V'}, {"if_icmpge", 3, 2, 'V'}, {"if_icmpgt", 3, 2, 'V'},
  {"if_icmple", 3, 2, 'V'}, {"if_acmpeq", 3, 2, 'V'}, {"if_acmpne", 3, 2, 'V'},
  {"goto", 3, 0, 'V'}, {"jsr", 3, 0, 'I'}, {"ret", 2, 0, 'V'}, {"tableswitch", 0, 1, 'V'},
  {"lookupswitch", 0, 1, 'V'}, {"ireturn", 1, 1, 'V'}, {"lreturn", 1, 2, 'V'},
  {"freturn", 1, 1, 'V'}, {"dreturn", 1, 2, 'V'}, {"areturn", 1, 1, 'V'}, {"return", 1, 0, 'V'},
  {"getstatic", 3, 0, '?'}, {"putstatic", 3, 0, 'V'}, {"getfield", 3, 1, '?'},
  {"putfield", 3, 1, 'V'}, {"invokevirtual", 3, 1, '?'}, {"invokespecial", 3, 1, '?'},
  {"invokestatic", 3, 0, '?'}, {"invokeinterface", 5, 1, '?'}, {"invokedynamic", 5, 0, '?'},
  {"new", 3, 0, 'L'}, {"newarray", 2, 1, 'L'}, {"anewarray", 3, 1, 'L'},
  {"arraylength", 1, 1, 'I'}, {"athrow", 1, 1, 'V'}, {"checkcast", 3, 1, 'L'},
  {"instanceof", 3, 1, 'I'}, {"monitorenter", 1, 1, 'V'}, {"monitorexit", 1, 1, 'V'},
  {"wide", 0, 0, 'V'}, {"multianewarray", 4, 0, 'L'}, {"ifnull", 3, 1, 'V'},
  {"ifnonnull", 3, 1, 'V'}, {"goto_w", 5, 0, 'V'}, {"jsr_w", 5, 0, 'I'},
}};
// clang-format on

static_assert(kIinc == 132 && kGoto == 167 && kNew == 187 && kJsrW == 201);

constexpr bool IsConditional(Opcode op) {
  return (op >= kIfeq && op <= kIfAcmpne) || op == kIfnull || op == kIfnonnull;
}
constexpr bool IsSubroutineCall(Opcode op) { return op == kJsr || op == kJsrW; }
constexpr bool IsBranch(Opcode op) { return (op >= kIfeq && op <= kJsr) || op >= kIfnull; }
constexpr bool IsSwitch(Opcode op) { return op == kTableswitch || op == kLookupswitch; }
constexpr bool IsLoad(Opcode op) { return op >= kIload && op <= kAload; }
constexpr bool IsStore(Opcode op) { return op >= kIstore && op <= kAstore; }
constexpr bool IsReturn(Opcode op) { return op >= kIreturn && op <= kReturn; }
constexpr bool ReturnsValue(Opcode op) { return op >= kIreturn && op <= kAreturn; }
constexpr bool IsInvoke(Opcode op) { return op >= kInvokevirtual && op <= kInvokedynamic; }

// Whether the next instruction can follow this one. It does follow a `jsr`, after the `ret`.
constexpr bool FallsThrough(Opcode op) {
  return op != kGoto && op != kGotoW && op != kAthrow && (op < kRet || op > kReturn);
}

// A test of opcodes as a table, for loops that ask it of every instruction.
template <typename Test>
constexpr std::array<bool, 256> OpcodesWhere(Test test) {
  std::array<bool, 256> table = {};
  for (int op = 0; op <= kJsrW; ++op) table[op] = test(static_cast<Opcode>(op));
  return table;
}

inline constexpr auto kJumps = OpcodesWhere([](Opcode op) { return IsBranch(op) || IsSwitch(op); });
constexpr bool IsJump(Opcode op) { return kJumps[op]; }

// The conditional branch that is taken exactly when `op` is not.
constexpr Opcode Negated(Opcode op) {
  return static_cast<Opcode>(op >= kIfnull ? op ^ 1 : ((op + 1) ^ 1) - 1);
}

}  // namespace weft::classfile

#endif  // WEFT_CLASSFILE_OPCODES_H_
