#include "analysis/check/symbolic/live_locals.h"

#include "analysis/flow/dataflow.h"

namespace weft::check {

std::vector<uint64_t> LiveLocals(const classfile::Code& code, const ControlFlow& flow) {
  std::vector<uint64_t> live(flow.size() + 1);
  std::vector<uint64_t> written(flow.size());
  for (size_t block = 0; block < flow.size(); ++block) {
    for (size_t index = flow.Begin(block); index < flow.End(block); ++index) {
      const classfile::Instruction& instruction = code.instructions[index];
      const classfile::Opcode op = instruction.opcode;
      const uint64_t bit = instruction.operand < 64 ? uint64_t{1} << instruction.operand : 0;
      if (op == classfile::kRet) live[block] = ~uint64_t{0};
      if (classfile::IsLoad(op) || op == classfile::kIinc) live[block] |= bit & ~written[block];
      if (classfile::IsStore(op)) written[block] |= bit;
    }
  }
  for (bool changed = true; changed;) {
    changed = false;
    for (size_t block = flow.size(); block-- > 0;) {
      uint64_t now = live[block];
      Fixpoint::ForEachEdge(code, flow.End(block) - 1, [&](size_t target, int) {
        now |= live[flow.BlockAt(target)] & ~written[block];
      });
      for (const classfile::Handler& handler : code.handlers) {
        if (handler.Covers(flow.Begin(block))) now |= live[flow.BlockAt(handler.target)];
      }
      changed |= std::exchange(live[block], now) != now;
    }
  }
  return live;
}

}  // namespace weft::check
