#include "analysis/check/symbolic/exceptions.h"

#include <algorithm>

#include "analysis/check/program/words.h"
#include "analysis/check/symbolic/state/ownership.h"
#include "classfile/descriptor.h"

namespace weft::check {
namespace {

using Home = Callee::Home;

constexpr std::string_view kRuntimeException = "java/lang/RuntimeException";
constexpr std::string_view kUnsupportedEncoding = "java/io/UnsupportedEncodingException";

bool IsInMemory(std::string_view type) {
  return IsStringBuilder(type) ||
         IsOneOf(type,
                 "java/io/ByteArrayInputStream java/io/ByteArrayOutputStream "
                 "java/io/CharArrayWriter java/io/StringWriter java/nio/CharBuffer");
}

// The JDK's table goes by a method's name, so it also has what only other overloads, bridges or
// most other methods declare. And some classes declare what they never throw.
bool CannotFail(const Heap& heap, const Invocation& call) {
  const classfile::MemberRef& ref = call.callee->ref;
  const bool prints = IsOneOf(ref.owner, "java/io/PrintStream java/io/PrintWriter");
  if (!call.Constructs()) {
    return prints || ref.name == "getChannel" ||
           ((IsInMemory(ref.owner) || IsInMemory(heap[call.receiver].type)) &&
            !IsOneOf(ref.name, "writeTo transferTo"));
  }
  const auto types = classfile::ParameterTypes(ref.descriptor);
  if (types.empty()) return false;
  const std::string_view source = classfile::ClassNameOf(types[0]);
  const bool is_file = source == "java/io/File" || source == "java/nio/file/Path";
  return source == "java/io/FileDescriptor" || (ref.owner == "java/util/Scanner" && !is_file) ||
         (prints && !is_file && source != kString);
}

// Whether it may be this very call that a handler of the undeclared `type` is meant for.
bool IsSuspect(const Codebase& code, const Callee& callee, std::string_view type) {
  if (callee.home == Home::kJdk) {
    const classfile::MemberRef& ref = callee.ref;
    return ref.name.starts_with("parse") ||
           (IsOneOf(ref.name, "valueOf decode") && ref.owner != kString) ||
           (type == kUnsupportedEncoding && IsOneOf(ref.name, "getBytes encode"));
  }
  if (IsLogger(callee.ref.owner)) return false;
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
    types = method.throws;
    if (method.has_throw && types.empty() && !method.returns) types.push_back(kRuntimeException);
  } else if (!CannotFail(heap, call)) {
    types = hierarchy.JdkThrows(callee.ref.owner, callee.ref.name);
  }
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
    if (IsSuspect(code, callee, type) || !Owes(heap, run.world.rules)) types.push_back(type);
  }
  return types;
}

}  // namespace weft::check
