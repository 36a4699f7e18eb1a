#include "classfile/code.h"

#include <algorithm>
#include <array>

#include "absl/strings/str_cat.h"
#include "base/status_macros.h"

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

// How to decode an opcode without branching on it, which a processor cannot predict.
struct Form {
  Opcode general = kNop;
  uint8_t length = 0;  // 0 for the few that `ReadIrregular` reads.
  uint8_t shift = 0;   // Leaves the operand, of the two bytes after the opcode.
  uint8_t local = 0;   // The one that a load or store names by its opcode.
};

constexpr std::array<Form, 256> kForms = [] {
  std::array<Form, 256> forms;
  for (int op = 0; op < kGotoW; ++op) {
    const uint8_t length = op == kMultianewarray ? 0 : kOpcodes[op].length;
    const uint8_t shift = length == 1 ? 16 : length == 2 || op == kIinc ? 8 : 0;
    forms[op] = {static_cast<Opcode>(op), length, shift};
  }
  for (int i = 0; i < 20; ++i) {
    forms[kIload0 + i].general = static_cast<Opcode>(kIload + i / 4);
    forms[kIstore0 + i].general = static_cast<Opcode>(kIstore + i / 4);
    forms[kIload0 + i].local = forms[kIstore0 + i].local = i % 4;
  }
  return forms;
}();

// Returns the instruction's length, or 0 if it is malformed.
size_t ReadIrregular(Instruction& instruction, Code& code) {
  ByteReader in(code.bytecode.substr(instruction.offset));
  const Opcode op = instruction.opcode = Opcode{in.U1()};
  if (op == kWide) {
    ReadWide(instruction, in);
  } else if (IsSwitch(op)) {
    instruction.operand = code.switches.size();
    code.switches.push_back(ReadSwitch(instruction, in));
  } else if (op == kMultianewarray) {
    instruction.operand = in.U2();
    instruction.dimensions = in.U1();
  } else if (op == kGotoW || op == kJsrW) {
    instruction.operand = Target(instruction, ReadS4(in));
  } else {
    in.Fail();
  }
  return in.ok() ? in.position() : 0;
}

absl::Status Malformed(const Instruction& instruction) {
  return absl::InvalidArgumentError(absl::StrCat(
      "the instruction at offset ", instruction.offset,
      instruction.opcode > kJsrW ? absl::StrCat(" has the unknown opcode ", int{instruction.opcode})
                                 : " is malformed"));
}

// Reads up to two bytes past the bytecode, where the Code attribute has its number of handlers.
// A short jump's operand is left as its distance.
absl::Status Decode(Code& code) {
  const char* const bytes = code.bytecode.data();
  const size_t size = code.bytecode.size();
  code.instructions.reserve(size * 5 / 8 + 4);
  for (size_t at = 0; at < size;) {
    const Form form = kForms[LoadU1(bytes + at)];
    const uint16_t operand = LoadU2(bytes + at + 1) >> form.shift | form.local;
    Instruction& instruction = code.instructions.emplace_back();
    instruction = {static_cast<uint16_t>(at), form.general, 0, operand, form.length};
    size_t length = form.length;
    if (length == 0) [[unlikely]] {
      instruction.length = length = ReadIrregular(instruction, code);
      if (length == 0) return Malformed(instruction);
    }
    at += length;
    if (at > size) return Malformed(instruction);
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
    if (!IsJump(instruction.opcode)) continue;
    if (IsSwitch(instruction.opcode)) {
      std::ranges::for_each(code.switches[instruction.operand], resolve);
    } else {
      if (instruction.opcode < kGotoW) {
        instruction.operand = Target(instruction, static_cast<int16_t>(instruction.operand));
      }
      resolve(instruction.operand);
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
  // A binary search whose steps compile to conditional moves.
  size_t first = 0;
  for (size_t count = instructions.size(); count > 1; count -= count / 2) {
    first += instructions[first + count / 2].offset <= offset ? count / 2 : 0;
  }
  return first;
}

std::optional<int> Code::LineAt(uint32_t offset, const ClassFile& file) const {
  std::optional<int> line;
  uint32_t nearest = 0;
  for (const Attribute& attribute : attributes) {
    if (file.pool.Utf8(attribute.name) != "LineNumberTable") continue;
    ByteReader in(attribute.data);
    const size_t declared = size_t{4} * in.U2();
    const std::string_view table =
        in.Take(std::min(declared, attribute.data.size() - in.position()));
    for (size_t at = 0; at + 4 <= table.size(); at += 4) {
      const uint32_t start = LoadU2(&table[at]);
      if (start > offset) continue;
      const int candidate = LoadU2(&table[at + 2]);
      if (start == offset) return file.inlined_lines.UserLine(candidate);
      if (start >= nearest) {
        nearest = start;
        line = candidate;
      }
    }
  }
  return line ? file.inlined_lines.UserLine(*line) : std::nullopt;
}

}  // namespace weft::classfile
