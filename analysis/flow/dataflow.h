#ifndef WEFT_ANALYSIS_FLOW_DATAFLOW_H_
#define WEFT_ANALYSIS_FLOW_DATAFLOW_H_

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/status/status.h"
#include "analysis/flow/control_flow.h"
#include "classfile/code.h"
#include "classfile/slot_machine.h"

// The one forward solver. `Fixpoint` orders the work and knows the edges, whatever a block's state
// is. `Solver` gives it the usual state: a value for each local and stack slot.
//
// A domain's `Transfer` sees an instruction again whenever its input has changed, so the last call
// for each instruction has the fixed point as its input. Unreachable code is never seen.
//
// Under `Solver`, a `jsr` leads both to its subroutine and, with the state it found, to the next
// instruction.
namespace weft {

// Visits the blocks whose input has changed, always the earliest, until there is none.
class Fixpoint {
 public:
  // The edge to the next instruction. A branch's is 0, and a switch's are numbered as its targets.
  static constexpr int kOnward = -1;

  // `budget` is drawn on by the caller, so that several runs may share one.
  Fixpoint(const ControlFlow& flow, const int64_t& budget) : stale_(flow.size()), budget_(budget) {}

  // Calls `follow(target, edge)` for each way out of the instruction at `index`, but exceptions.
  template <typename Follow>
  static void ForEachEdge(const classfile::Code& code, size_t index, const Follow& follow) {
    const classfile::Instruction& last = code.instructions[index];
    if (classfile::IsBranch(last.opcode)) follow(last.operand, 0);
    if (classfile::IsSwitch(last.opcode)) {
      int edge = 0;
      for (const uint16_t target : code.switches[last.operand]) follow(target, edge++);
    }
    if (classfile::FallsThrough(last.opcode)) follow(index + 1, kOnward);
  }

  void Changed(size_t block) {
    stale_[block] = true;
    next_ = std::min(next_, block);
  }
  // Ends the run unless `valid`.
  void Require(bool valid) { valid_ &= valid; }
  bool valid() const { return valid_; }

  template <typename Visit>
  absl::Status Run(const Visit& visit) {
    while (valid_ && budget_ > 0 && next_ < stale_.size()) {
      const size_t block = next_++;
      if (std::exchange(stale_[block], false)) visit(block);
    }
    if (budget_ <= 0) return absl::ResourceExhaustedError("it is too complex to analyse");
    return valid_ ? absl::OkStatus()
                  : absl::InvalidArgumentError("its code misuses the operand stack or the locals");
  }

 private:
  absl::InlinedVector<bool, 64> stale_;
  const int64_t& budget_;
  size_t next_ = 0;  // No earlier block is stale.
  bool valid_ = true;
};

template <typename D>
concept Domain = requires(D domain, typename D::Value value,
                          classfile::MachineState<typename D::Value>& state) {
  // Commutative, associative and idempotent, with no infinite chain. `Value{}` stands for
  // primitives, caught exceptions and all else that the domain does not follow.
  { D::Join(value, value) } -> std::same_as<typename D::Value>;
  // Applies the instruction at a position, usually by `classfile::Execute`. False if it cannot.
  { domain.Transfer(size_t{}, state) } -> std::same_as<bool>;
};

// Slots copied or joined for one method. Compilers' largest methods need under a tenth of it.
inline constexpr int64_t kDataflowBudget = int64_t{1} << 25;

template <Domain D>
class Solver {
 public:
  using Value = typename D::Value;
  using State = classfile::MachineState<Value>;

  // `budget` is drawn on, so that several runs may share one.
  Solver(const classfile::Code& code, const ControlFlow& flow, D& domain, int64_t& budget)
      : code_(code), flow_(flow), domain_(domain), budget_(budget), fixpoint_(flow, budget) {}

  absl::Status Run(State state) {
    width_ = state.slots.size();
    budget_ -= static_cast<int64_t>(flow_.size() * width_);
    if (budget_ > 0) {
      entries_.resize(flow_.size() * width_);
      blocks_.resize(flow_.size());
      FlowTo(0, state.Used());
    }
    return fixpoint_.Run([&](size_t block) { Visit(block, state); });
  }

 private:
  struct Block {
    uint32_t top = 0;
    bool reached = false;
  };

  static bool MayChangeLocals(classfile::Opcode op) {
    return classfile::IsStore(op) || op == classfile::kIinc || op == classfile::kInvokespecial;
  }

  void FlowTo(size_t instruction, std::span<const Value> slots, size_t extra = 0) {
    const size_t index = flow_.BlockAt(instruction);
    const size_t top = slots.size() + extra;
    if (index == blocks_.size() || top > width_ ||
        (blocks_[index].reached && blocks_[index].top != top)) {
      fixpoint_.Require(false);
      return;
    }
    budget_ -= static_cast<int64_t>(top) + 1;
    Block& block = blocks_[index];
    Value* const entry = entries_.data() + index * width_;
    bool changed = !block.reached;
    if (changed) {
      std::ranges::copy(slots, entry);
    } else {
      const auto join = [&](size_t i, Value value) {
        const Value joined = D::Join(entry[i], value);
        changed |= joined != entry[i];
        entry[i] = joined;
      };
      for (size_t i = 0; i < slots.size(); ++i) join(i, slots[i]);
      for (size_t i = slots.size(); i < top; ++i) join(i, Value{});
    }
    if (!changed) return;
    block = {static_cast<uint32_t>(top), true};
    fixpoint_.Changed(index);
  }

  void FlowToHandlers(size_t index, const State& state) {
    budget_ -= static_cast<int64_t>(code_.handlers.size());
    for (const classfile::Handler& handler : code_.handlers) {
      if (handler.Covers(index)) {
        FlowTo(handler.target, state.Used().first(state.locals), 1);
      }
    }
  }

  void Visit(size_t block, State& state) {
    state.top = blocks_[block].top;
    std::copy_n(entries_.data() + block * width_, state.top, state.slots.data());
    const size_t end = flow_.End(block);
    budget_ -= static_cast<int64_t>(end - flow_.Begin(block));
    const bool guarded = !code_.handlers.empty();
    const size_t begin = flow_.Begin(block);
    for (size_t index = begin; index < end; ++index) {
      if (guarded && (index == begin || MayChangeLocals(code_.instructions[index - 1].opcode))) {
        FlowToHandlers(index, state);
      }
      if (!domain_.Transfer(index, state)) return fixpoint_.Require(false);
    }
    if (!fixpoint_.valid()) return;
    const bool calls = classfile::IsSubroutineCall(code_.instructions[end - 1].opcode);
    Fixpoint::ForEachEdge(code_, end - 1, [&](size_t target, int edge) {
      if (calls && edge == Fixpoint::kOnward) {
        --state.top;
        if (end == code_.instructions.size()) return;  // A subroutine need not return.
      }
      FlowTo(target, state.Used());
    });
  }

  const classfile::Code& code_;
  const ControlFlow& flow_;
  D& domain_;
  int64_t& budget_;
  size_t width_ = 0;
  absl::InlinedVector<Value, 256> entries_;  // `width_` slots for each block.
  absl::InlinedVector<Block, 32> blocks_;
  Fixpoint fixpoint_;
};

}  // namespace weft

#endif  // WEFT_ANALYSIS_FLOW_DATAFLOW_H_
