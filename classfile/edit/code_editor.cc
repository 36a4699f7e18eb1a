#include "classfile/edit/code_editor.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "base/status_macros.h"
#include "classfile/edit/frame_inference.h"
#include "classfile/stack_map.h"

namespace weft::classfile {
namespace {

constexpr uint32_t kWideJump = 5;
// The negated condition, jumping over a `goto_w`.
constexpr uint32_t kWideConditional = 3 + kWideJump;

}  // namespace

void CodeEditor::ReserveStack(int slots) { extra_stack_ = std::max(extra_stack_, slots); }

uint32_t CodeEditor::ReserveLocals(int slots) {
  extra_locals_ = std::max(extra_locals_, static_cast<int>(variables_.size()) + slots);
  return code_.max_locals + variables_.size();
}

uint32_t CodeEditor::AddVariable(std::vector<bool> assigned) {
  variables_.push_back(std::move(assigned));
  return ReserveLocals(0) - 1;
}

void CodeEditor::DeclareVariables(size_t index, Frame& frame) {
  if (variables_.empty()) return;
  size_t slots =
      frame.locals.size() + std::ranges::count_if(frame.locals, &VerificationType::IsWide);
  for (size_t variable = 0; variable < variables_.size(); ++variable) {
    if (!variables_[variable][index]) continue;
    for (; slots < code_.max_locals + variable; ++slots) frame.locals.emplace_back();
    frame.locals.push_back({VerificationType::kObject, file_.pool.AddClass("java/lang/Object")});
    ++slots;
  }
}

Layout CodeEditor::LayOut() const {
  const size_t count = code_.instructions.size();
  Layout layout{std::vector<uint32_t>(count + 1), std::vector<uint32_t>(count + 1)};
  uint32_t at = 0;
  auto next_edit = edits_.begin();
  for (size_t index = 0; index < count; ++index) {
    const Instruction& instruction = code_.instructions[index];
    const Edit* edit =
        next_edit != edits_.end() && next_edit->first == index ? &(next_edit++)->second : nullptr;
    layout.start[index] = at;
    if (edit != nullptr) at += edit->before.size();
    layout.own[index] = at;
    if (widened_.contains(index)) {
      at += IsConditional(instruction.opcode) ? kWideConditional : kWideJump;
    } else if (IsSwitch(instruction.opcode)) {
      at += instruction.length - SwitchPadding(instruction.offset) + SwitchPadding(at);
    } else {
      at += edit == nullptr || edit->instead.empty() ? instruction.length : edit->instead.size();
    }
    if (edit != nullptr) at += edit->after.size();
  }
  layout.start[count] = layout.own[count] = at;
  return layout;
}

bool CodeEditor::WidenFarJumps(const Layout& layout) {
  if (layout.start.back() <= INT16_MAX || layout.start.back() > kMaxCodeLength) return false;
  bool changed = false;
  for (size_t index = 0; index < code_.instructions.size(); ++index) {
    const Instruction& jump = code_.instructions[index];
    if (!IsBranch(jump.opcode) || jump.length == kWideJump) continue;
    if (!std::in_range<int16_t>(int64_t{layout.start[jump.operand]} - layout.own[index])) {
      changed |= widened_.insert(index).second;
    }
  }
  return changed;
}

void CodeEditor::WriteJump(size_t index, const Layout& layout, std::string& out) const {
  const Instruction& jump = code_.instructions[index];
  uint32_t distance = layout.start[jump.operand] - layout.own[index];
  if (!widened_.contains(index) && jump.length != kWideJump) {
    AppendU1(out, jump.opcode);
    AppendU2(out, distance);
    return;
  }
  if (IsConditional(jump.opcode)) {
    AppendU1(out, Negated(jump.opcode));
    AppendU2(out, kWideConditional);
    distance -= kWideConditional - kWideJump;
  }
  AppendU1(out, IsSubroutineCall(jump.opcode) ? kJsrW : kGotoW);
  AppendU4(out, distance);
}

void CodeEditor::WriteSwitch(size_t index, const Layout& layout, std::string& out) const {
  const Instruction& instruction = code_.instructions[index];
  const bool has_keys = instruction.opcode == kLookupswitch;
  ByteReader table(code_.BytesOf(instruction).substr(1 + SwitchPadding(instruction.offset)));
  AppendU1(out, instruction.opcode);
  out.append(SwitchPadding(layout.own[index]), '\0');
  bool is_default = true;
  for (const uint16_t target : code_.switches[instruction.operand]) {
    if (has_keys && !is_default) out.append(table.Take(4));
    table.U4();
    AppendU4(out, layout.start[target] - layout.own[index]);
    if (std::exchange(is_default, false)) out.append(table.Take(has_keys ? 4 : 8));
  }
}

void CodeEditor::WriteBytecode(const Layout& layout, std::string& out) const {
  auto next_edit = edits_.begin();
  size_t copied = 0;  // What lies between edits and jumps goes out in one piece.
  for (size_t index = 0; index < code_.instructions.size(); ++index) {
    const Instruction& instruction = code_.instructions[index];
    const Edit* edit =
        next_edit != edits_.end() && next_edit->first == index ? &(next_edit++)->second : nullptr;
    if (edit == nullptr && !IsJump(instruction.opcode)) continue;
    out += code_.bytecode.substr(copied, instruction.offset - copied);
    copied = instruction.offset + instruction.length;
    if (edit != nullptr) out += edit->before;
    if (IsBranch(instruction.opcode)) {
      WriteJump(index, layout, out);
    } else if (IsSwitch(instruction.opcode)) {
      WriteSwitch(index, layout, out);
    } else if (edit != nullptr && !edit->instead.empty()) {
      out += edit->instead;
    } else {
      out += code_.BytesOf(instruction);
    }
    if (edit != nullptr) out += edit->after;
  }
  out += code_.bytecode.substr(copied);
}

// False if the frame lands on no instruction.
bool CodeEditor::MoveFrame(Frame& frame, const Layout& layout) {
  const size_t index = code_.IndexAt(frame.offset);
  if (index == code_.instructions.size() || code_.instructions[index].offset != frame.offset) {
    return false;
  }
  frame.offset = layout.start[index];
  DeclareVariables(index, frame);
  const auto follow_new = [&](VerificationType& type) {
    if (type.kind == VerificationType::kUninitialized) {
      type.data = layout.own[code_.IndexAt(type.data)];
    }
  };
  std::ranges::for_each(frame.locals, follow_new);
  std::ranges::for_each(frame.stack, follow_new);
  return true;
}

absl::StatusOr<std::string> CodeEditor::MoveFrames(std::string_view data, const Layout& layout) {
  std::vector<size_t> new_targets;
  for (const size_t index : widened_) {
    if (IsConditional(code_.instructions[index].opcode)) new_targets.push_back(index + 1);
  }
  bool landed = true;
  const auto move = [&](Frame& frame) { landed = landed && MoveFrame(frame, layout); };
  std::string moved;
  if (new_targets.empty() && variables_.empty()) {
    WEFT_ASSIGN_OR_RETURN(moved, EditStackMap(data, move));
  } else {
    WEFT_ASSIGN_OR_RETURN(std::vector<Frame> frames, ReadStackMap(data));
    WEFT_ASSIGN_OR_RETURN(frames, AddFrames(file_, method_, code_, std::move(frames), new_targets));
    std::ranges::for_each(frames, move);
    moved = WriteStackMap(frames);
  }
  if (!landed) return absl::InvalidArgumentError("a stack map frame lands on no instruction");
  return moved;
}

absl::StatusOr<EditedCode> CodeEditor::Apply() {
  widened_.clear();
  Layout layout = LayOut();
  while (WidenFarJumps(layout)) layout = LayOut();
  if (layout.start.back() > kMaxCodeLength) {
    return absl::ResourceExhaustedError("it would outgrow the JVM's limit of 65,535 bytes");
  }
  if (std::max(code_.max_stack + extra_stack_, code_.max_locals + extra_locals_) > UINT16_MAX) {
    return absl::ResourceExhaustedError("it would outgrow the JVM's limit of 65,535 slots");
  }

  std::string out;
  size_t room = layout.start.back() + 8 * code_.handlers.size() + 64;
  for (const Attribute& attribute : code_.attributes) room += attribute.data.size();
  out.reserve(room);
  AppendU2(out, code_.max_stack + extra_stack_);
  AppendU2(out, code_.max_locals + extra_locals_);
  AppendU4(out, layout.start.back());
  WriteBytecode(layout, out);
  AppendU2(out, code_.handlers.size());
  for (const Handler& handler : code_.handlers) {
    AppendU2(out, layout.start[handler.start]);
    AppendU2(out, layout.start[handler.end]);
    AppendU2(out, layout.start[handler.target]);
    AppendU2(out, handler.type);
  }

  const size_t count_at = out.size();
  uint32_t count = 0;
  AppendU2(out, count);
  for (const Attribute& attribute : code_.attributes) {
    const std::string_view name = file_.pool.Utf8(attribute.name);
    std::optional<std::string> moved;
    if (name == "StackMapTable") {
      WEFT_ASSIGN_OR_RETURN(moved, MoveFrames(attribute.data, layout));
    } else {
      moved = Relocate(name, attribute.data, code_, layout);
    }
    if (!moved) continue;
    AppendU2(out, attribute.name);
    AppendU4(out, moved->size());
    out += *moved;
    StoreU2(&out[count_at], ++count);
  }
  return EditedCode{std::move(out), std::move(layout)};
}

}  // namespace weft::classfile
