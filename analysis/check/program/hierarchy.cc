#include "analysis/check/program/hierarchy.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_split.h"
#include "classfile/descriptor.h"

namespace weft::check {
namespace {

constexpr unsigned char kJdkTypes[] = {
#include "analysis/check/program/jdk_types.inc"
};

// Ends the walk in a damaged program.
constexpr int kDeepestHierarchy = 64;

}  // namespace

bool IsJdk(std::string_view type) {
  for (const std::string_view prefix :
       {"java/", "[", "javax/crypto/", "javax/net/", "javax/security/", "javax/sql/", "javax/xml/",
        "javax/imageio/", "javax/naming/", "javax/management/", "javax/swing/", "javax/script/",
        "javax/tools/", "javax/lang/", "org/w3c/dom/", "org/xml/sax/", "com/sun/net/", "jdk/",
        "sun/"}) {
    if (type.starts_with(prefix)) return true;
  }
  return false;
}

Hierarchy::Hierarchy(std::span<const classfile::ClassFile* const> classes) {
  const std::string_view table(reinterpret_cast<const char*>(kJdkTypes), sizeof kJdkTypes);
  for (const std::string_view line : absl::StrSplit(table, '\n', absl::SkipEmpty())) {
    if (line.starts_with('#')) continue;
    const size_t bar = std::min(line.find(" | "), line.size());
    const std::vector<std::string_view> names = absl::StrSplit(line.substr(0, bar), ' ');
    types_[names.front()] = {.parents = {names.begin() + 1, names.end()},
                             .throwers = line.substr(bar)};
    packages_.insert(classfile::PackageOf(names.front()));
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

TypeList Hierarchy::JdkThrows(std::string_view type, std::string_view method) const {
  TypeList thrown;
  const auto found = types_.find(type);
  if (found == types_.end()) return thrown;
  for (const std::string_view group :
       absl::StrSplit(found->second.throwers, " | ", absl::SkipEmpty())) {
    for (const std::string_view word : absl::StrSplit(group, ' ')) {
      if (word == method || word == "*") thrown.push_back(group.substr(0, group.find(' ')));
    }
  }
  return thrown;
}

}  // namespace weft::check
