#include "analysis/check/program/hierarchy.h"

#include <algorithm>
#include <utility>

#include "classfile/descriptor.h"
#include "specs/models/jdk_types.h"

namespace weft::check {
namespace {

// Ends the walk in a damaged program.
constexpr int kDeepestHierarchy = 64;

}  // namespace

bool IsJdk(std::string_view type) {
  static constexpr std::string_view kPrefixes[] = {"java/",
                                                   "[",
                                                   "javax/crypto/",
                                                   "javax/net/",
                                                   "javax/security/",
                                                   "javax/sql/",
                                                   "javax/xml/",
                                                   "javax/imageio/",
                                                   "javax/naming/",
                                                   "javax/management/",
                                                   "javax/swing/",
                                                   "javax/script/",
                                                   "javax/tools/",
                                                   "javax/lang/",
                                                   "org/w3c/dom/",
                                                   "org/xml/sax/",
                                                   "com/sun/net/",
                                                   "jdk/",
                                                   "sun/"};
  // The first and last letters spare most comparisons a call.
  return std::ranges::any_of(kPrefixes, [&](std::string_view prefix) {
    return type.size() >= prefix.size() && type[0] == prefix[0] &&
           type[prefix.size() - 1] == prefix.back() && type.starts_with(prefix);
  });
}

Hierarchy::Hierarchy(std::span<const classfile::ClassFile* const> classes) {
  for (const auto& [name, type] : JdkTypeTable()) {
    types_[name] = {.parents = type.parents};
    packages_.insert(classfile::PackageOf(name));
  }
  for (const classfile::ClassFile* file : classes) {
    const auto [entry, added] = types_.try_emplace(file->Name());
    if (!added) continue;
    std::vector<std::string_view>& parents = entry->second.parents;
    if (file->SuperName() != kObject) parents.push_back(file->SuperName());
    for (const uint16_t index : file->interfaces) parents.push_back(file->pool.ClassName(index));
  }
  for (auto& [name, type] : types_) AddAncestors(type, type, 0);
}

void Hierarchy::AddAncestors(const Type& from, Type& type, int depth) const {
  for (const std::string_view parent : from.parents) {
    if (depth > kDeepestHierarchy || std::ranges::count(type.ancestors, parent) > 0) continue;
    type.ancestors.push_back(parent);
    if (const auto found = types_.find(parent); found != types_.end()) {
      AddAncestors(found->second, type, depth + 1);
    } else {
      type.complete &= packages_.contains(classfile::PackageOf(parent));
    }
  }
}

std::span<const std::string_view> Hierarchy::Ancestors(std::string_view type) const {
  const auto found = types_.find(type);
  if (found == types_.end()) return {};
  return found->second.ancestors;
}

bool Hierarchy::IsSubtype(std::string_view type, std::string_view of) const {
  return type == of || of == kObject || std::ranges::count(Ancestors(type), of) > 0;
}

bool Hierarchy::IsComplete(std::string_view type) const {
  const auto found = types_.find(type);
  return found != types_.end() && found->second.complete;
}

TypeList JdkThrows(std::string_view type, std::string_view method) {
  const auto found = JdkTypeTable().find(type);
  return found == JdkTypeTable().end() ? TypeList() : found->second.Throws(method);
}

}  // namespace weft::check
