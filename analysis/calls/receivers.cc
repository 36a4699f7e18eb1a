#include "analysis/calls/receivers.h"

#include <algorithm>
#include <bit>
#include <map>
#include <span>

#include "analysis/flow/dataflow.h"
#include "classfile/descriptor.h"

namespace weft::calls {
namespace {

using classfile::Instruction;

class Sources {
 public:
  // A bit for each source that the object may be, and for each that it may lie inside.
  struct Value {
    uint64_t same = 0;
    uint64_t inside = 0;

    bool operator==(const Value&) const = default;
  };
  using State = classfile::MachineState<Value>;

  static Value Join(Value a, Value b) { return {a.same | b.same, a.inside | b.inside}; }

  Sources(const classfile::Code& code, Callees& callees)
      : file_(callees.file()), code_(code), callees_(callees), names_(callees.names()) {}

  bool Transfer(size_t index, State& state) {
    const Instruction& instruction = code_.instructions[index];
    return Execute(instruction, file_.pool, state, [&](std::span<const Value> operands) -> Value {
      switch (instruction.opcode) {
        case classfile::kCheckcast:
          return operands.front();
        case classfile::kAaload:
          return Inside(operands.front());
        case classfile::kGetfield:
        case classfile::kGetstatic:
          return MayHold(file_.pool.Descriptor(instruction.operand)) ? From(index) : Value{};
        case classfile::kNew:
          return names_.Class(file_.pool.ClassName(instruction.operand)).container ? From(index)
                                                                                   : Value{};
        case classfile::kAreturn:
          results_ = Join(results_, operands.front());
          return {};
        case classfile::kAastore:
          if (index > 0 && code_.instructions[index - 1].opcode == classfile::kAconstNull) {
            Note(index, FieldCallKind::kRemove, {}, operands.front());
          } else {
            Note(index, FieldCallKind::kAdd, {}, operands.front());
          }
          return {};
        default:
          return classfile::IsInvoke(instruction.opcode) ? Call(index, operands) : Value{};
      }
    });
  }

  Receivers Found() const {
    Receivers found{.results = Listed(results_)};
    for (const auto& entry : changes_) {
      auto [change, target] = entry.second;
      for (const Source source : Listed(target)) {
        change.source = source;
        found.changes.push_back(change);
      }
    }
    return found;
  }

 private:
  static constexpr size_t kMostSources = 64;

  static Value Inside(Value value) { return {.inside = value.same | value.inside}; }

  bool MayHold(std::string_view type) {
    if (type.starts_with('[')) return classfile::IsReference(type.substr(1));
    return classfile::IsReference(type) && !names_.Class(classfile::ClassNameOf(type)).inert;
  }

  // Instructions with the same constant share a bit, but for `new`, whose place matters.
  Value From(size_t index) {
    const Instruction& wanted = code_.instructions[index];
    const auto is_same = [&](uint16_t each) {
      if (wanted.opcode == classfile::kNew) return each == index;
      return code_.instructions[each].operand == wanted.operand;
    };
    const size_t bit = std::ranges::find_if(sources_, is_same) - sources_.begin();
    if (bit == kMostSources) return {};
    if (bit == sources_.size()) sources_.push_back(index);
    return {.same = uint64_t{1} << bit};
  }

  void Note(uint16_t index, FieldCallKind kind, std::string_view receiver, Value target) {
    if (target != Value{}) changes_[index] = {{index, kind, receiver}, target};
  }

  Value Call(size_t index, std::span<const Value> operands) {
    const Instruction& call = code_.instructions[index];
    const Value first = operands.empty() ? Value{} : operands.front();
    const Callee callee = callees_.At(call.operand);
    const std::string_view descriptor = file_.pool.Descriptor(call.operand);
    if (callee.effect && call.opcode != classfile::kInvokestatic) {
      Note(index, *callee.effect, callee.owner, first);
    } else if (callee.effect && callee.effect != FieldCallKind::kPossibleAdd) {
      // As `Collections.addAll` and Kotlin's extension functions do.
      const auto parameters = classfile::ParameterTypes(descriptor);
      const std::string_view target =
          parameters.empty() ? "" : classfile::ClassNameOf(parameters[0]);
      if (names_.Class(target).container) Note(index, *callee.effect, target, first);
    }
    if (call.opcode == classfile::kInvokedynamic) return {};
    const std::string_view result = descriptor.substr(descriptor.rfind(')') + 1);
    // A builder's `append` gives the builder.
    if (callee.effect == FieldCallKind::kAdd && classfile::ClassNameOf(result) == callee.owner)
      return first;
    const bool gives = callee.analysed || (callee.store != nullptr && !callee.store_effect);
    const bool hands_out = callee.hands_out && !callee.analysed;
    if (!(gives || hands_out) || !MayHold(result)) return {};
    return Join(gives ? From(index) : Value{}, hands_out ? Inside(first) : Value{});
  }

  std::vector<Source> Listed(Value value) const {
    std::vector<Source> listed;
    for (uint64_t bits = value.same | value.inside; bits != 0; bits &= bits - 1) {
      const int bit = std::countr_zero(bits);
      listed.push_back({.index = sources_[bit], .inside = (value.same >> bit & 1) == 0});
    }
    return listed;
  }

  const classfile::ClassFile& file_;
  const classfile::Code& code_;
  Callees& callees_;
  Names& names_;
  std::vector<uint16_t> sources_;  // By bit.
  std::map<uint16_t, std::pair<Change, Value>> changes_;
  Value results_;
};

}  // namespace

bool MayChange(const classfile::Code& code, Callees& callees) {
  bool stores = false;
  bool reads_array = false;
  for (const Instruction& each : code.instructions) {
    if (classfile::IsInvoke(each.opcode) && callees.At(each.operand).effect) return true;
    stores |= each.opcode == classfile::kAastore;
    reads_array |= (each.opcode == classfile::kGetfield || each.opcode == classfile::kGetstatic) &&
                   callees.file().pool.Descriptor(each.operand).starts_with('[');
  }
  return stores && reads_array;
}

Receivers FindReceivers(const classfile::Code& code, Callees& callees) {
  Sources domain(code, callees);
  const ControlFlow flow(code);
  int64_t budget = kDataflowBudget;
  return Solver(code, flow, domain, budget).Run(Sources::State(code)).ok() ? domain.Found()
                                                                           : Receivers{};
}

}  // namespace weft::calls
