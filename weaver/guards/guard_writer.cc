#include "weaver/guards/guard_writer.h"

#include "absl/strings/str_cat.h"
#include "classfile/descriptor.h"
#include "weaver/classes/generated_class.h"
#include "weaver/classes/hooks.h"

namespace weft::guards {
namespace {

using classfile::Assembler;
using classfile::kDup;

void CopyResult(std::string_view descriptor, Assembler& out) {
  out.Op(classfile::SlotsOf(classfile::ShapeOf(descriptor).result) == 2 ? classfile::kDup2 : kDup);
}

void ClearArguments(std::string_view descriptor, uint32_t local, Assembler& out) {
  for (const std::string_view type : classfile::ParameterTypes(descriptor)) {
    out.Clear(type, local);
    local += classfile::SlotsOf(type);
  }
}

void CallRoutine(const Routine& routine, bool after, Assembler& out) {
  out.Invoke(classfile::kInvokestatic, {routine.class_name, after ? "after" : "before",
                                        (after ? routine.after : routine.before).descriptor});
}

classfile::Opcode ReturnOf(std::string_view type) {
  if (type == "V") return classfile::kReturn;
  if (classfile::IsReference(type)) return classfile::kAreturn;
  const size_t wide = std::string_view("JFD").find(type);
  return static_cast<classfile::Opcode>(classfile::kIreturn +
                                        (wide == std::string_view::npos ? 0 : wide + 1));
}

}  // namespace

GuardWriter::GuardWriter(classfile::ConstantPool& pool, const classfile::Code& code,
                         const GuardPlan& plan, classfile::CodeEditor& editor)
    : pool_(pool), code_(code), editor_(editor) {
  for (const Confined& confined : plan.confined)
    variables_.push_back(editor.AddVariable(confined.held));
}

void GuardWriter::WriteCall(const PlannedGuard& planned) {
  const Routine& routine = *planned.guard.routine;
  const classfile::MemberRef callee = pool_.Member(code_.instructions[planned.index].operand);
  const int slots = classfile::ShapeOf(callee.descriptor).parameter_slots;
  // A probe has the first `slots` locals to itself.
  const uint32_t receiver = editor_.ReserveLocals(2 * slots + 1) + slots;
  const uint32_t arguments = receiver + 1;
  editor_.ReserveStack(slots + 5);

  const bool is_static = routine.call.kind == Call::Kind::kStatic;
  const bool keeps_receiver =
      !is_static && !planned.left_on_stack && (routine.before.receiver || routine.after.receiver);
  const bool spills = keeps_receiver || routine.before.arguments || routine.after.arguments;
  Assembler out(pool_);
  const auto write_call = [&](bool after) {
    const Routine::Method& method = after ? routine.after : routine.before;
    if (method.descriptor.empty()) return;
    if (method.result) CopyResult(callee.descriptor, out);
    if (method.receiver && is_static) out.WithClass(classfile::kLdcW, callee.owner);
    if (method.receiver && !is_static)
      keeps_receiver ? out.Load(kObjectType, receiver) : out.Op(kDup);
    if (method.arguments) LoadArguments(callee.descriptor, arguments, out);
    if (method.state) out.Load(kObjectType, variables_[*planned.confined]);
    CallRoutine(routine, after, out.PushInt(static_cast<int32_t>(planned.guard.id)));
  };

  // Each copy goes at its last use, so that a call that throws leaves as few as can be.
  const auto clear_copies = [&](bool after) {
    if (keeps_receiver && routine.after.receiver == after) out.Clear(kObjectType, receiver);
    if (spills && routine.after.arguments == after)
      ClearArguments(callee.descriptor, arguments, out);
  };

  if (spills) {
    const auto types = classfile::ParameterTypes(callee.descriptor);
    uint32_t local = arguments + slots;
    for (size_t i = types.size(); i-- > 0;)
      out.Store(types[i], local -= classfile::SlotsOf(types[i]));
  }
  if (keeps_receiver) out.Op(kDup).Store(kObjectType, receiver);
  write_call(false);
  if (spills) LoadArguments(callee.descriptor, arguments, out);
  clear_copies(false);
  editor_.InsertBefore(planned.index, out.Take());

  write_call(true);
  clear_copies(true);
  if (routine.call.local_is_born) out.Store(kObjectType, variables_[*planned.confined]);
  editor_.InsertAfter(planned.index, out.Take());
}

std::string RelayClass(std::string_view name, const Routine& routine, const Runtime& runtime) {
  constexpr uint32_t kGuard = 1;
  constexpr uint32_t kFirst = 2;
  const GuardedCall& call = routine.call;
  const bool has_receiver = call.kind == Call::Kind::kInstance;
  const std::string_view result =
      call.constructs() ? kObjectType : classfile::ShapeOf(call.descriptor).result;
  const std::string shape =
      absl::StrCat("(", has_receiver ? kObjectType : "",
                   call.descriptor.substr(1, call.descriptor.find(')')), result);
  GeneratedClass relay(name);
  Assembler out(relay.pool());
  const auto write_call = [&](bool after) {
    const Routine::Method& method = after ? routine.after : routine.before;
    if (method.descriptor.empty()) return;
    if (method.result) CopyResult(shape, out);
    if (method.receiver) has_receiver ? out.Load(kObjectType, kFirst) : out.Op(kDup);
    if (method.arguments) LoadArguments(call.descriptor, kFirst + (has_receiver ? 1 : 0), out);
    CallRoutine(routine, after, out.Load("I", kGuard));
  };
  write_call(false);
  const uint32_t locals = LoadArguments(shape, kFirst, out.Load(hooks::kHandleType, 0));
  out.Invoke(classfile::kInvokevirtual,
             {classfile::ClassNameOf(hooks::kHandleType), "invokeExact", shape});
  write_call(true);
  relay.AddMethod("call", absl::StrCat("(", hooks::kHandleType, "I", shape.substr(1)),
                  {out.Op(ReturnOf(result)).Take(), locals + 4, locals},
                  {runtime.hidden, runtime.force_inline});
  return relay.Write();
}

}  // namespace weft::guards
