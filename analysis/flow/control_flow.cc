#include "analysis/flow/control_flow.h"

#include <span>
#include <utility>
#include <vector>

namespace weft {

// Its loops do not branch on the code, which a processor cannot predict.
ControlFlow::ControlFlow(const classfile::Code& code) : block_at_(code.instructions.size() + 1) {
  using classfile::Opcode;
  static constexpr auto kBranches = classfile::OpcodesWhere(classfile::IsBranch);
  static constexpr auto kEndsBlock =
      classfile::OpcodesWhere([](Opcode op) { return IsBranch(op) || !FallsThrough(op); });
  const std::span<uint16_t> begins(block_at_);  // Marks at first, then numbers.
  size_t next = 0;
  for (const classfile::Instruction& instruction : code.instructions) {
    begins[size_t{instruction.operand} * kBranches[instruction.opcode]] = 1;
    begins[++next] |= kEndsBlock[instruction.opcode];
  }
  begins.front() = begins.back() = 1;
  for (const std::vector<uint16_t>& targets : code.switches) {
    for (const uint16_t target : targets) begins[target] = 1;
  }
  for (const classfile::Handler& handler : code.handlers) {
    begins[handler.start] = begins[handler.end] = begins[handler.target] = 1;
  }
  starts_.resize(begins.size());
  const std::span<uint16_t> starts(starts_);
  size_t blocks = 0;
  for (size_t index = 0; index < begins.size(); ++index) {
    starts[blocks] = index;
    blocks += std::exchange(begins[index], blocks);
  }
  size_ = blocks - 1;
}

}  // namespace weft
