#include "analysis/check/symbolic/exceptions.h"

#include <algorithm>

#include "analysis/check/symbolic/state/ownership.h"
#include "classfile/descriptor.h"
#include "specs/models/jdk_types.h"

namespace weft::check {
namespace {

using Home = Callee::Home;

constexpr std::string_view kRuntimeException = "java/lang/RuntimeException";
constexpr std::string_view kUnsupportedEncoding = "java/io/UnsupportedEncodingException";

// The receiver's own class may promise more than the one that the call names.
bool CannotFail(const World& world, const Heap& heap, const Invocation& call) {
  if (call.model().Has(Does::kCannotFail)) return true;
  const auto& [owner, name, descriptor] = call.callee->ref;
  const std::string_view type = heap[call.receiver].type;
  return !call.Constructs() && type != owner && IsJdk(type) &&
         world.graph.models().Of({type, name, descriptor}).Has(Does::kCannotFail);
}

// Whether its body bears out what it declares, or may be overridden by one that does.
bool MayThrowChecked(const World& world, MethodId id) {
  const MethodInfo& method = world.code[id];
  if (!method.code || method.has_throw || !method.overriders.empty()) return true;
  for (Place place = {id, 0}; place.index < method.code->instructions.size(); ++place.index) {
    const Callee* callee =
        classfile::IsInvoke(world.code.At(place).opcode) ? world.graph.CalleeAt(place) : nullptr;
    if (callee == nullptr || (callee->ref.owner == kObject && callee->ref.name != "wait")) continue;
    const classfile::MemberRef& ref = callee->ref;
    if (callee->declared != kNone
            ? !world.code[callee->declared].throws.empty()
            : !JdkTypeTable().contains(ref.owner) || !JdkThrows(ref.owner, ref.name).empty())
      return true;
  }
  return false;
}

// Whether it may be this very call that a handler of the undeclared `type` is meant for.
bool IsSuspect(const Codebase& code, const Callee& callee, std::string_view type) {
  if (callee.home == Home::kJdk) {
    const classfile::MemberRef& ref = callee.ref;
    if (type == kUnsupportedEncoding)
      return std::ranges::count(JdkThrows(ref.owner, ref.name), type) > 0;
    return ref.owner != kString && GuessOf(ref).Has(Does::kRejects);
  }
  if (IsOfKind(ClassKind::kLogger, callee.ref.owner)) return false;
  return type != kRuntimeException || callee.declared == kNone || code[callee.declared].has_throw;
}

}  // namespace

TypeList ExceptionsOf(const Run& run, const Heap& heap, Place place, const Invocation& call) {
  const Codebase& code = run.world.code;
  const Hierarchy& hierarchy = code.hierarchy();
  const Callee& callee = *call.callee;
  const bool jdk = callee.home == Home::kJdk;
  TypeList types;
  if (callee.declared != kNone) {
    const MethodInfo& method = code[callee.declared];
    if (!method.throws.empty() && MayThrowChecked(run.world, callee.declared))
      types = method.throws;
    if (method.has_throw && types.empty() && !method.returns) types.push_back(kRuntimeException);
  } else {
    types = JdkThrows(callee.ref.owner, callee.ref.name);
  }
  if (!types.empty() && (callee.declared == kNone || callee.model().from_spec) &&
      CannotFail(run.world, heap, call))
    types.clear();
  // Only a misspelt name causes it.
  std::erase(types, kUnsupportedEncoding);
  // Where the code expects an exception that nobody declares, it is taken at its word.
  const classfile::ConstantPool& pool = code.OwnerOf(place.method).file->pool;
  for (const classfile::Handler& handler : code[place.method].code->handlers) {
    if (!handler.Covers(place.index) || handler.type == 0) continue;
    std::string_view type = pool.ClassName(handler.type);
    if (type == "java/lang/Exception") type = kRuntimeException;
    const bool possible =
        type == kRuntimeException
            ? !jdk
            : hierarchy.IsSubtype(type, kRuntimeException) ||
                  (callee.home == Home::kMissing && type != "java/lang/Throwable") ||
                  type == kUnsupportedEncoding;
    if (!possible || IsStringBuilder(callee.ref.owner) || std::ranges::count(types, type) > 0)
      continue;
    // Any call will do to reach the handler, but not to blame for losing an object.
    const bool names_known_charset = type == kUnsupportedEncoding && !call.arguments.empty() &&
                                     heap[call.arguments.back()].Is(kHardCoded);
    if ((IsSuspect(code, callee, type) && !names_known_charset) || !Owes(heap, run.world.rules))
      types.push_back(type);
  }
  return types;
}

}  // namespace weft::check
