#include "analysis/guards/call_facts.h"

#include <algorithm>

#include "analysis/flow/dataflow.h"
#include "analysis/flow/lattices.h"
#include "classfile/descriptor.h"

namespace weft::guards {
namespace {

using classfile::Instruction;

bool HasReceiver(classfile::Opcode op) {
  return op == classfile::kInvokevirtual || op == classfile::kInvokeinterface;
}

// Names each value by where the source code got it, so that two mentions of `this.items` agree.
class Sources : public Agreement {
 public:
  using State = classfile::MachineState<Value>;

  Sources(const classfile::Code& code, const classfile::ConstantPool& pool,
          std::vector<uint32_t>& receivers)
      : code_(code), pool_(pool), receivers_(receivers) {}

  bool Transfer(size_t index, State& state) {
    const Instruction& instruction = code_.instructions[index];
    const auto compute = [&](std::span<const Value> operands) { return Compute(index, operands); };
    if (!Execute(instruction, pool_, state, compute)) return false;
    if (instruction.opcode == classfile::kAload && state.Used().back() == 0) {
      state.Used().back() = kLocal + instruction.operand;
    }
    return true;
  }

 private:
  static constexpr Value kLocal = 1 << 16;
  static constexpr Value kMember = 2 << 16;
  static constexpr Value kInstruction = 3 << 16;

  Value Compute(size_t index, std::span<const Value> operands) {
    const Instruction& instruction = code_.instructions[index];
    const classfile::Opcode op = instruction.opcode;
    if (op == classfile::kCheckcast) return operands.front();
    if (HasReceiver(op)) {
      receivers_[index] = operands.front();
      const std::string_view name = pool_.Member(instruction.operand).name;
      if (name == "keySet" || name == "values" || name == "entrySet") return operands.front();
    }
    const bool names_member = op == classfile::kGetfield || op == classfile::kGetstatic ||
                              (HasReceiver(op) && operands.size() == 1);
    return names_member ? kMember + instruction.operand : kInstruction + index;
  }

  const classfile::Code& code_;
  const classfile::ConstantPool& pool_;
  std::vector<uint32_t>& receivers_;
};

}  // namespace

bool CallFacts::IsCaught(std::string_view exception, size_t call) const {
  const auto covers = [&](std::string_view type) {
    // What one of the program's own exceptions extends is not known yet.
    return !type.empty() && (hierarchy_.IsSubtype(exception, type) ||
                             (!hierarchy_.IsJdk(exception) &&
                              hierarchy_.IsSubtype("java/lang/RuntimeException", type)));
  };
  for (const classfile::Handler& handler : code_.handlers) {
    if (handler.Covers(call) && covers(file_.pool.ClassName(handler.type))) return true;
  }
  return std::ranges::any_of(DeclaredExceptions(file_, method_), covers);
}

bool CallFacts::IsExpected(std::string_view exception, size_t call) const {
  return std::ranges::any_of(code_.handlers, [&](const classfile::Handler& handler) {
    const std::string_view type = file_.pool.ClassName(handler.type);
    return handler.Covers(call) && !type.empty() && hierarchy_.IsSubtype(exception, type) &&
           !hierarchy_.IsSubtype("java/lang/RuntimeException", type);
  });
}

// An exception whose superclasses are not known may be meant by any handler.
bool CallFacts::IsHandled(std::string_view exception, size_t call) const {
  return std::ranges::any_of(code_.handlers, [&](const classfile::Handler& handler) {
    const std::string_view type = file_.pool.ClassName(handler.type);
    return handler.Covers(call) && !type.empty() &&
           (!hierarchy_.IsJdk(exception) || hierarchy_.IsSubtype(exception, type));
  });
}

bool CallFacts::Asks(const Expr& fact, size_t index, size_t call) {
  const Instruction& earlier = code_.instructions[index];
  if (!HasReceiver(earlier.opcode)) return false;
  const std::string_view name = file_.pool.Member(earlier.operand).name;
  if (std::ranges::count(fact.operands, name, &Expr::text) == 0) return false;
  if (receivers_.empty()) {
    receivers_.resize(code_.instructions.size());
    const ControlFlow flow(code_);
    Sources domain(code_, file_.pool, receivers_);
    int64_t budget = kDataflowBudget;
    // Where that fails, any receiver may be the same one.
    if (!Solver(code_, flow, domain, budget).Run(Sources::State(code_)).ok()) {
      std::ranges::fill(receivers_, 0);
    }
  }
  return receivers_[index] == receivers_[call] || receivers_[call] == 0;
}

bool CallFacts::WasAsked(const Expr& fact, size_t call) {
  for (size_t index = 0; index < call; ++index) {
    if (Asks(fact, index, call)) return true;
  }
  return false;
}

std::optional<size_t> CallFacts::OnlyPredecessor(size_t index) const {
  int ways =
      static_cast<int>(std::ranges::count(code_.handlers, index, &classfile::Handler::target)) * 2;
  size_t found = 0;
  for (size_t from = 0; from < code_.instructions.size() && ways < 2; ++from) {
    Fixpoint::ForEachEdge(code_, from, [&](size_t target, int) {
      if (target != index) return;
      ++ways;
      found = from;
    });
  }
  return ways == 1 && index > 0 ? std::optional(found) : std::nullopt;
}

bool CallFacts::WasJustAsked(const Expr& fact, size_t call) {
  constexpr int kMostSteps = 8;
  std::optional<size_t> index = OnlyPredecessor(call);
  for (int step = 0; index && step < kMostSteps; ++step, index = OnlyPredecessor(*index)) {
    const classfile::Opcode op = code_.instructions[*index].opcode;
    if (classfile::IsInvoke(op)) return Asks(fact, *index, call);
    if (classfile::IsStore(op) || op == classfile::kPutfield || op == classfile::kPutstatic) break;
  }
  return false;
}

}  // namespace weft::guards
