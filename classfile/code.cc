#include "classfile/code.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "classfile/status_macros.h"

namespace weft::classfile {
namespace {

// No instruction can start here, so it stands for any target outside the code.
constexpr uint16_t kNowhere = 0xFFFF;

uint16_t Target(const Instruction& from, int32_t distance) {
  const int64_t target = int64_t{from.offset} + distance;
  return target < 0 || target > kNowhere ? kNowhere : target;
}

int32_t ReadS4(ByteReader& in) { return static_cast<int32_t>(in.U4()); }

std::vector<uint16_t> ReadSwitch(const Instruction& instruction, ByteReader& in) {
  in.Take(SwitchPadding(instruction.offset));
  std::vector<uint16_t> targets = {Target(instruction, ReadS4(in))};
  const bool has_keys = instruction.opcode == kLookupswitch;
  int64_t cases = ReadS4(in);
  if (!has_keys) cases = ReadS4(in) - cases + 1;
  if (cases < 0) in.Fail();
  for (; cases > 0 && in.ok(); --cases) {
    if (has_keys) in.U4();
    targets.push_back(Target(instruction, ReadS4(in)));
  }
  return targets;
}

void ReadWide(Instruction& instruction, ByteReader& in) {
  const Opcode op{in.U1()};
  instruction.opcode = op;
  instruction.operand = in.U2();
  if (op == kIinc) {
    in.U2();
  } else if (!IsLoad(op) && !IsStore(op) && op != kRet) {
    in.Fail();
  }
}

// Gives a load or store whose opcode names its local the general form.
void Generalise(Instruction& instruction, Opcode first_short, Opcode first_general) {
  const int position = instruction.opcode - first_short;
  if (position < 0 || position >= 20) return;
  instruction.opcode = static_cast<Opcode>(first_general + position / 4);
  instruction.operand = position % 4;
}

void ReadOperands(Instruction& instruction, ByteReader& in, Code& code) {
  const Opcode op = instruction.opcode;
  const int length = kOpcodes[op].length;
  if (length == 1) {
    Generalise(instruction, kIload0, kIload);
    Generalise(instruction, kIstore0, kIstore);
  } else if (op == kWide) {
    ReadWide(instruction, in);
  } else if (IsSwitch(op)) {
    instruction.operand = code.switches.size();
    code.switches.push_back(ReadSwitch(instruction, in));
  } else if (IsBranch(op)) {
    instruction.operand =
        Target(instruction, length == 3 ? static_cast<int16_t>(in.U2()) : ReadS4(in));
  } else if (length == 2 || op == kIinc) {
    instruction.operand = in.U1();
    in.Take(length - 2);
  } else {
    instruction.operand = in.U2();
    if (op == kMultianewarray) instruction.dimensions = in.U1();
    if (length == 5) in.U2();
  }
}

absl::Status Decode(Code& code) {
  ByteReader in(code.bytecode);
  code.instructions.reserve(code.bytecode.size() / 2 + 4);
  while (!in.AtEnd()) {
    Instruction instruction{static_cast<uint16_t>(in.position()), Opcode{in.U1()}};
    if (instruction.opcode > kJsrW) {
      in.Fail();
    } else {
      ReadOperands(instruction, in, code);
    }
    if (!in.ok()) {
      return absl::InvalidArgumentError(
          absl::StrCat("the instruction at offset ", instruction.offset, " is malformed"));
    }
    instruction.length = in.position() - instruction.offset;
    code.instructions.push_back(instruction);
  }
  return absl::OkStatus();
}

// Turns every target from an offset into a position.
absl::Status ResolveTargets(Code& code) {
  bool valid = true;
  const auto resolve = [&](uint16_t& target) {
    const size_t index = code.IndexAt(target);
    valid &= index < code.instructions.size() && code.instructions[index].offset == target;
    target = index;
  };
  for (Instruction& instruction : code.instructions) {
    if (IsBranch(instruction.opcode)) resolve(instruction.operand);
    if (IsSwitch(instruction.opcode)) {
      std::ranges::for_each(code.switches[instruction.operand], resolve);
    }
    if (!valid) {
      return absl::InvalidArgumentError(
          absl::StrCat("the jump at offset ", instruction.offset, " lands on no instruction"));
    }
  }
  for (Handler& handler : code.handlers) {
    resolve(handler.start);
    resolve(handler.target);
    if (handler.end == code.bytecode.size()) {
      handler.end = code.instructions.size();
    } else {
      resolve(handler.end);
    }
  }
  if (!valid) return absl::InvalidArgumentError("an exception handler lands on no instruction");
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::optional<Code>> Code::Of(const ClassFile& file, const Member& method) {
  const Attribute* attribute = FindAttribute(method.attributes, file.pool, "Code");
  if (attribute == nullptr) return std::nullopt;
  ByteReader in(attribute->data);
  Code code;
  code.max_stack = in.U2();
  code.max_locals = in.U2();
  code.bytecode = in.Take(in.U4());
  for (int left = in.U2(); left > 0 && in.ok(); --left) {
    code.handlers.push_back({in.U2(), in.U2(), in.U2(), in.U2()});
  }
  code.attributes = ReadAttributes(in);
  if (!in.ok() || !in.AtEnd() || code.bytecode.empty() || code.bytecode.size() > kMaxCodeLength) {
    return absl::InvalidArgumentError("its Code attribute has the wrong length");
  }
  WEFT_RETURN_IF_ERROR(Decode(code));
  WEFT_RETURN_IF_ERROR(ResolveTargets(code));
  return code;
}

size_t Code::IndexAt(uint32_t offset) const {
  if (offset >= bytecode.size()) return instructions.size();
  return std::ranges::upper_bound(instructions, offset, {}, &Instruction::offset) -
         instructions.begin() - 1;
}

std::optional<int> Code::LineAt(uint32_t offset, const ConstantPool& pool) const {
  std::optional<int> line;
  uint32_t nearest = 0;
  for (const Attribute& attribute : attributes) {
    if (pool.Utf8(attribute.name) != "LineNumberTable") continue;
    ByteReader in(attribute.data);
    for (int left = in.U2(); left > 0; --left) {
      const uint32_t start = in.U2();
      const int candidate = in.U2();
      if (!in.ok()) break;
      if (start == offset) return candidate;
      if (start < offset && start >= nearest) {
        nearest = start;
        line = candidate;
      }
    }
  }
  return line;
}

}  // namespace weft::classfile
