#include "analysis/control_flow.h"

#include <span>
#include <vector>

namespace weft {

ControlFlow::ControlFlow(const classfile::Code& code) : block_at_(code.instructions.size() + 1) {
  const std::span<uint16_t> begins(block_at_);  // Marks at first, then numbers.
  begins.front() = begins.back() = 1;
  for (size_t index = 0; index < code.instructions.size(); ++index) {
    const classfile::Instruction& instruction = code.instructions[index];
    const bool branches = classfile::IsBranch(instruction.opcode);
    if (branches) begins[instruction.operand] = 1;
    if (branches || !classfile::FallsThrough(instruction.opcode)) begins[index + 1] = 1;
  }
  for (const std::vector<uint16_t>& targets : code.switches) {
    for (const uint16_t target : targets) begins[target] = 1;
  }
  for (const classfile::Handler& handler : code.handlers) {
    begins[handler.start] = begins[handler.end] = begins[handler.target] = 1;
  }
  for (size_t index = 0; index < begins.size(); ++index) {
    if (begins[index] == 0) continue;
    block_at_[index] = starts_.size();
    starts_.push_back(index);
  }
}

}  // namespace weft
