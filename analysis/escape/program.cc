#include "analysis/escape/program.h"

#include <thread>
#include <utility>

#include "classfile/descriptor.h"

namespace weft {
namespace {

using classfile::ClassFile;

constexpr uint16_t kAccProtected = 0x0004;
// Ends the search in a damaged program whose superclasses form a cycle.
constexpr int kDeepestHierarchy = 64;

// JVMS 5.4.5, without its transitive case.
bool Overrides(Method found, Method declared) {
  if ((found.member->access & (classfile::kAccPrivate | classfile::kAccStatic)) != 0) return false;
  return (declared.member->access & (classfile::kAccPublic | kAccProtected)) != 0 ||
         classfile::PackageOf(found.file->Name()) == classfile::PackageOf(declared.file->Name());
}

bool Analyse(Method method, const classfile::Code* code, MethodFlows& result) {
  if (code == nullptr) {
    const auto decoded = classfile::Code::Of(*method.file, *method.member);
    return decoded.ok() && decoded->has_value() && Analyse(method, &**decoded, result);
  }
  absl::StatusOr<MethodFlows> flows = MethodFlows::Of(*method.file, *method.member, *code);
  if (!flows.ok()) return false;
  result = *std::move(flows);
  return true;
}

}  // namespace

Program::Program(const std::vector<const ClassFile*>& classes) : class_memos_(classes.size()) {
  by_name_.reserve(classes.size());
  memo_of_.reserve(classes.size());
  size_t methods = 0;
  for (const ClassFile* file : classes) methods += file->methods.size();
  memos_ = std::vector<Memo>(methods);
  Memo* next = memos_.data();
  for (size_t i = 0; i < classes.size(); ++i) {
    const ClassFile* file = classes[i];
    const auto [entry, added] = by_name_.try_emplace(file->Name(), file);
    if (!added) entry->second = nullptr;
    memo_of_[file] = &class_memos_[i];
    class_memos_[i].methods = std::exchange(next, next + file->methods.size());
  }
}

const ClassFile* Program::Find(std::string_view name, const ClassFile& from) const {
  if (name == from.Name()) return &from;
  const auto found = by_name_.find(name);
  return found == by_name_.end() ? nullptr : found->second;
}

Method Program::Lookup(std::string_view class_name, const classfile::MemberRef& callee,
                       const ClassFile& from) const {
  const ClassFile* file = Find(class_name, from);
  for (int depth = 0; file != nullptr && depth < kDeepestHierarchy; ++depth) {
    if (const auto* member = file->FindMethod(callee.name, callee.descriptor))
      return {file, member};
    file = Find(file->SuperName(), from);
  }
  return {};
}

Method Program::Target(classfile::Opcode op, const classfile::MemberRef& callee,
                       std::string_view receiver_class, const ClassFile& from) const {
  if (op == classfile::kInvokespecial && callee.name != "<init>" && callee.owner != from.Name()) {
    // The search starts at the direct superclass, whichever one is named. An interface's default
    // method is left unknown.
    if (!Lookup(from.SuperName(), callee, from) || callee.owner != from.SuperName()) return {};
  }
  const Method declared = Lookup(callee.owner, callee, from);
  if (op == classfile::kInvokestatic || op == classfile::kInvokespecial) return declared;
  if (declared &&
      ((declared.member->access & (classfile::kAccPrivate | classfile::kAccFinal)) != 0 ||
       (Find(callee.owner, from)->access & classfile::kAccFinal) != 0)) {
    return declared;
  }
  const Method found =
      receiver_class == callee.owner ? declared : Lookup(receiver_class, callee, from);
  if (!found) return {};
  if (declared) return Overrides(found, declared) ? found : Method{};
  // Declared outside the program. An interface's method can only be implemented by a public one.
  const bool is_public = (found.member->access & classfile::kAccPublic) != 0;
  const bool open = op == classfile::kInvokeinterface || callee.owner == "java/lang/Object";
  return is_public && open && Overrides(found, found) ? found : Method{};
}

bool Program::HasFinalizer(std::string_view class_name, const ClassFile& from) const {
  const ClassFile* file = Find(class_name, from);
  for (int depth = 0; file != nullptr && depth < kDeepestHierarchy; ++depth) {
    std::atomic<State>& known = memo_of_.at(file)->finalizer;
    if (known == kNew) known = file->FindMethod("finalize", "()V") != nullptr ? kDone : kFailed;
    if (known == kDone) return true;
    file = Find(file->SuperName(), from);
  }
  return false;
}

const MethodFlows* Program::FlowsOf(Method method, const classfile::Code* code) const {
  Memo& memo = memo_of_.at(method.file)->methods[method.member - method.file->methods.data()];
  State state = memo.state;
  if (state == kNew && memo.state.compare_exchange_strong(state, kBusy)) {
    memo.state = Analyse(method, code, memo.flows) ? kDone : kFailed;
  }
  while (memo.state == kBusy) std::this_thread::yield();
  return memo.state == kDone ? &memo.flows : nullptr;
}

}  // namespace weft
