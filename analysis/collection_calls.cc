#include "analysis/collection_calls.h"

#include <algorithm>
#include <span>

namespace weft {
namespace {

// clang-format off
constexpr std::string_view kClassEndings[] = {
    "Collection", "Deque", "Hashtable", "List", "Map", "Queue", "Set", "Stack", "Vector"};

// The beginnings of methods' names. `computeIfAbsent` must be tried before `compute`.
constexpr std::string_view kAdders[] = {"add", "computeIfAbsent", "insert", "offer", "push", "put"};
constexpr std::string_view kRemovers[] = {
    "clear", "compute", "drainTo", "merge", "poll", "pop", "remove", "replace", "retainAll", "set",
    "take"};
constexpr std::string_view kViewers[] = {
    "descending", "elements", "entrySet", "head", "iterator", "keys", "keySet", "listIterator",
    "navigableKeySet", "reversed", "sequenced", "sub", "tail", "values"};
constexpr std::string_view kReaders[] = {
    "<init>", "ceiling", "contains", "element", "ensureCapacity", "equals", "first", "floor",
    "forEach", "get", "has", "higher", "indexOf", "isEmpty", "last", "lower", "next",
    "parallelStream", "peek", "previous", "size", "sort", "stream", "toArray", "toString",
    "trimToSize"};
constexpr std::string_view kShrinkers[] = {
    "clear", "drainTo", "poll", "pop", "remove", "retainAll", "take"};

// Whole names.
constexpr std::string_view kWholeViews[] = {"entrySet", "keySet", "values"};
constexpr std::string_view kFetchers[] = {
    "computeIfAbsent", "element", "elementAt", "getFirst", "getLast", "getOrDefault", "next", "peek",
    "peekFirst", "peekLast", "putIfAbsent"};
// clang-format on

bool StartsWithAny(std::string_view name, std::span<const std::string_view> beginnings) {
  // The first letter spares most comparisons a call.
  return !name.empty() && std::ranges::any_of(beginnings, [&](std::string_view each) {
    return name.front() == each.front() && name.starts_with(each);
  });
}

}  // namespace

bool IsCollectionClass(std::string_view name) {
  return name.starts_with("java/util/") &&
         std::ranges::any_of(kClassEndings, [&](auto ending) { return name.ends_with(ending); });
}

bool KeepsItsContents(std::string_view name) {
  return IsCollectionClass(name) && name != "java/util/WeakHashMap";
}

CollectionCall EffectOnReceiver(std::string_view method_name) {
  if (StartsWithAny(method_name, kAdders)) return CollectionCall::kAdds;
  if (StartsWithAny(method_name, kRemovers)) return CollectionCall::kRemoves;
  if (Views(method_name)) return CollectionCall::kViews;
  return StartsWithAny(method_name, kReaders) ? CollectionCall::kReads : CollectionCall::kUnknown;
}

bool MayAdd(std::string_view method_name) {
  return StartsWithAny(method_name, kAdders) || method_name == "compute" || method_name == "merge";
}

bool Shrinks(std::string_view method_name) { return StartsWithAny(method_name, kShrinkers); }

bool Views(std::string_view method_name) { return StartsWithAny(method_name, kViewers); }

bool IsSizeCall(const classfile::MemberRef& method) {
  return (method.name == "size" || method.name == "mappingCount") &&
         (method.descriptor == "()I" || method.descriptor == "()J");
}

bool ViewsTheWhole(std::string_view method_name) {
  return std::ranges::count(kWholeViews, method_name) > 0;
}

bool FetchesElement(const classfile::MemberRef& method) {
  // Without a key, `get` is that of a reference or a thread local.
  if (method.name == "get") return !method.descriptor.starts_with("()");
  return std::ranges::count(kFetchers, method.name) > 0;
}

CollectionCall EffectOnArgument(const classfile::MemberRef& method) {
  if (method.owner == "java/util/Collections") {
    if (method.name.starts_with("unmodifiable")) return CollectionCall::kReads;
    if (method.name.starts_with("synchronized") || method.name == "newSetFromMap") {
      return CollectionCall::kViews;
    }
  }
  const bool copies = method.name == "<init>" || method.name == "copyOf";
  return copies && IsCollectionClass(method.owner) ? CollectionCall::kReads
                                                   : CollectionCall::kUnknown;
}

}  // namespace weft
