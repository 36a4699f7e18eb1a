#include "classfile/edit/frame_inference.h"

#include <algorithm>
#include <span>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "classfile/descriptor.h"
#include "classfile/slot_machine.h"

namespace weft::classfile {
namespace {

using Type = VerificationType;

absl::Status Inconsistent() {
  return absl::InvalidArgumentError("its StackMapTable does not fit its code");
}

// Two slots become one entry. A long whose second slot was overwritten is gone.
std::vector<Type> ToEntries(std::span<const Type> slots) {
  std::vector<Type> entries;
  for (size_t i = 0; i < slots.size(); ++i) {
    if (!slots[i].IsWide()) {
      entries.push_back(slots[i]);
    } else if (i + 1 < slots.size() && slots[i + 1] == Type{}) {
      entries.push_back(slots[i++]);
    } else {
      entries.emplace_back();
    }
  }
  return entries;
}

class TypeTracker {
 public:
  TypeTracker(ClassFile& file, const Code& code) : file_(file), code_(code), state_(code) {}

  Frame EntryFrame(const Member& method) {
    Frame frame{.form = Frame::kFull};
    if ((method.access & kAccStatic) == 0) {
      const bool building = file_.pool.Utf8(method.name) == "<init>" && file_.super_class != 0;
      frame.locals.push_back(building ? Type{Type::kUninitializedThis} : ThisClass());
    }
    for (const std::string_view type : ParameterTypes(file_.pool.Utf8(method.descriptor))) {
      frame.locals.push_back(TypeOf(type));
    }
    return frame;
  }

  // The frame before instruction `index`, from the full frame `start`.
  absl::StatusOr<Frame> RunForward(const Frame& start, size_t index) {
    std::ranges::fill(state_.slots, Type{});
    state_.top = 0;
    if (!Push(start.locals, state_.locals)) return Inconsistent();
    state_.top = state_.locals;
    if (!Push(start.stack, state_.slots.size())) return Inconsistent();
    for (size_t at = code_.IndexAt(start.offset); at < index; ++at) {
      const Instruction& instruction = code_.instructions[at];
      const auto compute = [&](std::span<const Type> operands) {
        return Compute(instruction, operands);
      };
      if (!Execute(instruction, file_.pool, state_, compute)) return Inconsistent();
    }
    return Frame{.offset = code_.instructions[index].offset,
                 .form = Frame::kFull,
                 .locals = ToEntries(state_.Used().first(state_.locals)),
                 .stack = ToEntries(state_.Used().subspan(state_.locals))};
  }

 private:
  bool Push(const std::vector<Type>& entries, size_t limit) {
    for (const Type type : entries) {
      if (state_.top >= limit) return false;
      state_.slots[state_.top] = type;
      state_.top += type.IsWide() ? 2 : 1;
    }
    return state_.top <= limit;
  }

  Type ThisClass() const { return {Type::kObject, file_.this_class}; }

  Type TypeOf(std::string_view descriptor) {
    if (IsReference(descriptor))
      return {Type::kObject, file_.pool.AddClass(ClassNameOf(descriptor))};
    if (descriptor == "J") return {Type::kLong};
    if (descriptor == "D") return {Type::kDouble};
    return {descriptor == "F" ? Type::kFloat : Type::kInteger};
  }

  void Initialise(Type object) {
    const size_t creator = code_.IndexAt(object.data);
    if (object.kind == Type::kUninitializedThis) {
      std::ranges::replace(state_.Used(), object, ThisClass());
    } else if (object.kind == Type::kUninitialized && creator < code_.instructions.size()) {
      std::ranges::replace(state_.Used(), object,
                           Type{Type::kObject, code_.instructions[creator].operand});
    }
  }

  Type Compute(const Instruction& instruction, std::span<const Type> operands) {
    const ConstantPool& pool = file_.pool;
    const uint16_t operand = instruction.operand;
    if (IsInvoke(instruction.opcode)) {
      const MemberRef callee = pool.Member(operand);
      if (callee.name == "<init>" && !operands.empty()) Initialise(operands[0]);
      return TypeOf(ShapeOf(callee.descriptor).result);
    }
    switch (instruction.opcode) {
      case kAconstNull:
        return {Type::kNull};
      case kLdc:
      case kLdcW:
      case kLdc2W:
        return TypeOf(TypeOfConstant(pool, operand));
      case kAaload: {
        const std::string_view array = pool.ClassName(operands[0].data);
        return array.empty() ? Type{Type::kNull} : TypeOf(array.substr(1));
      }
      case kGetstatic:
      case kGetfield:
        return TypeOf(pool.Member(operand).descriptor);
      case kNew:
        return {Type::kUninitialized, instruction.offset};
      case kNewarray:
        return TypeOf(PrimitiveArrayType(operand));
      case kAnewarray:
        return TypeOf(absl::StrCat("[", DescriptorOf(pool.ClassName(operand))));
      case kCheckcast:
      case kMultianewarray:
        return {Type::kObject, operand};
      default:
        return TypeOf({&kOpcodes[instruction.opcode].result, 1});
    }
  }

  ClassFile& file_;
  const Code& code_;
  MachineState<Type> state_;
};

bool Expand(const Frame& previous, Frame& frame) {
  if (frame.form == Frame::kFull) return true;
  if (frame.chopped > previous.locals.size()) return false;
  frame.locals.insert(frame.locals.begin(), previous.locals.begin(),
                      previous.locals.end() - frame.chopped);
  frame.form = Frame::kFull;
  frame.chopped = 0;
  return true;
}

}  // namespace

absl::StatusOr<std::vector<Frame>> AddFrames(ClassFile& file, const Member& method,
                                             const Code& code, std::vector<Frame> frames,
                                             const std::vector<size_t>& instructions) {
  TypeTracker tracker(file, code);
  const Frame entry = tracker.EntryFrame(method);
  for (size_t i = 0; i < frames.size(); ++i) {
    if (!Expand(i == 0 ? entry : frames[i - 1], frames[i])) return Inconsistent();
  }
  for (const size_t index : instructions) {
    if (index >= code.instructions.size()) return Inconsistent();
    const uint32_t offset = code.instructions[index].offset;
    const auto next = std::ranges::lower_bound(frames, offset, {}, &Frame::offset);
    if (next != frames.end() && next->offset == offset) continue;
    absl::StatusOr<Frame> frame =
        tracker.RunForward(next == frames.begin() ? entry : *std::prev(next), index);
    if (!frame.ok()) return frame.status();
    frames.insert(next, *std::move(frame));
  }
  return frames;
}

}  // namespace weft::classfile
