#ifndef WEFT_CLASSFILE_CODE_H_
#define WEFT_CLASSFILE_CODE_H_

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "classfile/class_file.h"
#include "classfile/opcodes.h"

namespace weft::classfile {

inline constexpr uint32_t kMaxCodeLength = 0xFFFF;

struct Instruction {
  uint16_t offset = 0;
  // `iload_1` and its like are decoded as `iload`, and `wide` as the instruction it widens.
  Opcode opcode = kNop;
  uint8_t dimensions = 0;  // Of a `multianewarray`.
  // A local, a constant, a `newarray` type, a branch's target or a position in `Code::switches`.
  uint16_t operand = 0;
  uint16_t length = 0;
};

struct Handler {
  bool Covers(size_t index) const { return start <= index && index < end; }

  uint16_t start = 0;
  uint16_t end = 0;
  uint16_t target = 0;
  uint16_t type = 0;
};

// JVMS 4.7.3, decoded. Branches, switches and handlers refer to instructions by their position in
// `instructions`, and each has been checked to do so; a handler's `end` may be one past the last.
struct Code {
  // Empty for a method without code.
  static absl::StatusOr<std::optional<Code>> Of(const ClassFile& file, const Member& method);

  // The position of the instruction that covers `offset`; past the end, their number.
  size_t IndexAt(uint32_t offset) const;
  // The source line of the instruction at `offset`, chosen as the JVM does for a stack trace. For
  // inlined code, the line of the call.
  std::optional<int> LineAt(uint32_t offset, const ClassFile& file) const;
  std::string_view BytesOf(const Instruction& instruction) const {
    return bytecode.substr(instruction.offset, instruction.length);
  }

  uint16_t max_stack = 0;
  uint16_t max_locals = 0;
  std::string_view bytecode;
  std::vector<Instruction> instructions;
  std::vector<std::vector<uint16_t>> switches;  // The targets of each, its default first.
  std::vector<Handler> handlers;
  Attributes attributes;
};

// The bytes between a switch's opcode at `offset` and its aligned table.
constexpr uint32_t SwitchPadding(uint32_t offset) { return 3 - offset % 4; }

}  // namespace weft::classfile

#endif  // WEFT_CLASSFILE_CODE_H_
