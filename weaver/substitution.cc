#include "weaver/substitution.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "analysis/sites/constructions.h"
#include "base/status_macros.h"
#include "classfile/descriptor.h"
#include "classfile/edit/assembler.h"
#include "classfile/edit/code_editor.h"

namespace weft {
namespace {

using classfile::ClassFile;
using classfile::MemberRef;

constexpr std::string_view kConstructor = "<init>";
constexpr std::string_view kWrap = "wrap";
constexpr uint16_t kAccAbstract = 0x0400;  // Of an interface too.

std::string WrapDescriptor(const MemberRef& callee) {
  const std::string_view result = classfile::ShapeOf(callee.descriptor).result;
  return absl::StrCat("(", result, ")", result);
}

bool IsOffered(const classfile::Member& method, bool is_static) {
  return (method.access & (classfile::kAccPublic | classfile::kAccStatic)) ==
         (classfile::kAccPublic | (is_static ? classfile::kAccStatic : 0));
}

// Returns whether it changed the method.
absl::StatusOr<bool> SubstituteIn(ClassFile& file, classfile::Member& method,
                                  absl::FunctionRef<const Substitution*(const MemberRef&)> find) {
  WEFT_ASSIGN_OR_RETURN(const std::optional<classfile::Code> code,
                        classfile::Code::Of(file, method));
  if (!code) return false;
  classfile::CodeEditor editor(file, method, *code);
  classfile::Assembler out(file.pool);
  std::optional<Constructions> constructions;
  bool changed = false;
  for (size_t index = 0; index < code->instructions.size(); ++index) {
    const classfile::Instruction& call = code->instructions[index];
    if (!classfile::IsInvoke(call.opcode)) continue;
    const MemberRef callee = file.pool.Member(call.operand);
    const Substitution* const substitution = find(callee);
    if (substitution == nullptr) continue;
    const std::string_view wrapper = substitution->wrapper->Name();
    if (callee.name != kConstructor) {
      editor.InsertAfter(
          index,
          out.Invoke(classfile::kInvokestatic, {wrapper, kWrap, WrapDescriptor(callee)}).Take());
      changed = true;
      continue;
    }
    if (!constructions) {
      WEFT_ASSIGN_OR_RETURN(constructions, FindConstructions(*code, file.pool));
    }
    // `super(...)` stays, and so does a `new` with several constructor calls.
    const std::vector<Construction>& calls = constructions->calls;
    const auto found = std::ranges::find(calls, index, &Construction::call);
    if (found == calls.end() ||
        std::ranges::count(calls, found->allocation, &Construction::allocation) > 1)
      continue;
    editor.Replace(found->allocation, out.WithClass(classfile::kNew, wrapper).Take());
    editor.Replace(
        index,
        out.Invoke(classfile::kInvokespecial, {wrapper, kConstructor, callee.descriptor}).Take());
    changed = true;
  }
  if (!changed) return false;
  WEFT_ASSIGN_OR_RETURN(classfile::EditedCode edited, editor.Apply());
  file.SetAttribute(method.attributes, "Code", std::move(edited.attribute));
  return true;
}

}  // namespace

absl::Status Substitution::Check() const {
  const bool constructs = entry->name == kConstructor;
  const auto offers = [&](const classfile::Member& method) {
    return wrapper->pool.Utf8(method.name) == (constructs ? kConstructor : kWrap) &&
           IsOffered(method, !constructs);
  };
  std::string need;
  if (constructs && wrapper->SuperName() != entry->owner) {
    need = absl::StrCat("extend ", classfile::JavaName(entry->owner), " directly");
  } else if ((wrapper->access & (classfile::kAccPublic | kAccAbstract)) != classfile::kAccPublic) {
    need = "be a public class, and not abstract";
  } else if (std::ranges::none_of(wrapper->methods, offers)) {
    need = constructs ? "have a public constructor"
                      : "have a method public static T wrap(T), for the result T";
  }
  if (need.empty()) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat(
      entry->origin, ": the wrapper ", classfile::JavaName(wrapper->Name()), " must ", need));
}

bool Substitution::Serves(const MemberRef& callee) const {
  if (callee.name != entry->name || !callee.descriptor.starts_with(entry->parameters)) return false;
  const bool constructs = callee.name == kConstructor;
  if (callee.owner != entry->owner &&
      (constructs || std::ranges::count(entry->via, callee.owner) == 0))
    return false;
  const classfile::Member* method = constructs
                                        ? wrapper->FindMethod(kConstructor, callee.descriptor)
                                        : wrapper->FindMethod(kWrap, WrapDescriptor(callee));
  return method != nullptr && IsOffered(*method, !constructs);
}

absl::StatusOr<std::string> Substitute(std::string_view bytes,
                                       const std::vector<Substitution>& substitutions,
                                       absl::FunctionRef<bool(std::string_view)> can_load) {
  WEFT_ASSIGN_OR_RETURN(ClassFile file, ClassFile::Parse(bytes));
  const std::string_view outermost = file.Name().substr(0, file.Name().find('$'));
  const auto find = [&](const MemberRef& callee) -> const Substitution* {
    for (const Substitution& substitution : substitutions) {
      if (substitution.Serves(callee) && can_load(substitution.wrapper->Name()))
        return &substitution;
    }
    return nullptr;
  };
  // A wrapper works with the real thing.
  for (const Substitution& substitution : substitutions) {
    const std::string_view name = substitution.wrapper->Name();
    if (file.Name() == name || outermost == name ||
        file.Name().starts_with(absl::StrCat(name, "$")))
      return "";
  }
  bool changed = false;
  for (classfile::Member& method : file.methods) {
    WEFT_ASSIGN_OR_RETURN(const bool edited, SubstituteIn(file, method, find));
    changed |= edited;
  }
  if (file.pool.overflowed()) return absl::ResourceExhaustedError("its constant pool is full");
  return changed ? file.Write() : "";
}

}  // namespace weft
