#include "analysis/jdk_effects.h"

#include <algorithm>
#include <initializer_list>

#include "analysis/constructions.h"

namespace weft {
namespace {

bool IsOneOf(std::string_view text, std::initializer_list<std::string_view> choices) {
  return std::ranges::find(choices, text) != choices.end();
}

bool IsText(std::string_view name) { return name == "java/lang/String" || IsStringBuilder(name); }

bool IsBox(std::string_view name) {
  return IsOneOf(name, {"java/lang/Integer", "java/lang/Long", "java/lang/Short",
                        "java/lang/Character", "java/lang/Float", "java/lang/Double"});
}

bool IsPlainCollection(std::string_view name) {
  return IsOneOf(name, {"java/util/ArrayDeque", "java/util/ArrayList", "java/util/HashMap",
                        "java/util/HashSet", "java/util/LinkedHashMap", "java/util/LinkedHashSet",
                        "java/util/LinkedList"});
}

bool Inserts(std::string_view method) {
  return IsOneOf(method, {"add", "addElement", "addFirst", "addLast", "offer", "offerFirst",
                          "offerLast", "push", "put", "putIfAbsent", "set"});
}

bool ReadsText(std::string_view method) {
  return IsOneOf(
      method, {"append",    "charAt",           "compareTo", "concat",    "contains",  "endsWith",
               "equals",    "equalsIgnoreCase", "getChars",  "hashCode",  "indexOf",   "insert",
               "isEmpty",   "lastIndexOf",      "length",    "setCharAt", "setLength", "startsWith",
               "substring", "toCharArray",      "toString",  "trim",      "valueOf"});
}

Effect ReadsIf(bool reads) { return reads ? Effect::kReads : Effect::kUnknown; }

}  // namespace

bool IsPlainValue(std::string_view exact_class) {
  return exact_class.starts_with('[') || IsText(exact_class) || IsBox(exact_class);
}

Effect EffectOnReceiver(const classfile::MemberRef& callee, std::string_view exact_class) {
  const std::string_view name = callee.name;
  if (exact_class.starts_with('[')) return Effect::kReads;
  if (IsText(exact_class)) return ReadsIf(name == "<init>" || ReadsText(name));
  if (IsBox(exact_class))
    return ReadsIf(name == "<init>" || name.ends_with("Value") || ReadsText(name));
  if (exact_class == kJdkIterator) return ReadsIf(IsOneOf(name, {"hasNext", "next", "remove"}));
  if (IsPlainCollection(exact_class)) {
    return ReadsIf(Inserts(name) ||
                   IsOneOf(name, {"<init>", "clear", "contains", "containsKey", "get", "isEmpty",
                                  "peek", "poll", "pop", "remove", "size", "toArray"}));
  }
  return ReadsIf(name == "getClass" && callee.descriptor == "()Ljava/lang/Class;");
}

Effect EffectOnArgument(const classfile::MemberRef& callee, std::string_view exact_class) {
  const std::string_view name = callee.name;
  if (IsText(callee.owner)) {
    const bool copies = name == "<init>" && IsStringBuilder(callee.owner);
    return ReadsIf(IsPlainValue(exact_class) && (copies || ReadsText(name)));
  }
  if (callee.owner == "java/lang/System") return ReadsIf(name == "arraycopy");
  if (callee.owner == "java/util/Arrays") return ReadsIf(IsOneOf(name, {"copyOf", "copyOfRange"}));
  if (callee.owner == "java/util/Objects")
    return ReadsIf(name == "requireNonNull" &&
                   callee.descriptor.starts_with("(Ljava/lang/Object;)"));
  const bool container =
      callee.owner.starts_with("java/util/") || callee.owner == "java/lang/ThreadLocal";
  return container && Inserts(name) ? Effect::kKeeps : Effect::kUnknown;
}

bool MayComeBack(const classfile::MemberRef& callee, std::string_view exact_class) {
  if (callee.owner == "java/util/Objects") return true;
  if (IsStringBuilder(exact_class)) return IsOneOf(callee.name, {"append", "insert"});
  return exact_class == "java/lang/String" && callee.descriptor.ends_with(")Ljava/lang/String;");
}

}  // namespace weft
