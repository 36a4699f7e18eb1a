#include "specs/models/jdk_types.h"

#include <algorithm>

#include "absl/strings/str_split.h"

namespace weft {
namespace {

using TypeTable = absl::flat_hash_map<std::string_view, JdkType>;

constexpr unsigned char kJdkTypes[] = {
#include "specs/models/jdk_types.inc"
};

void AddAncestors(const TypeTable& types, const JdkType& from, JdkType& type) {
  for (const std::string_view parent : from.parents) {
    if (std::ranges::count(type.ancestors, parent) > 0) continue;
    type.ancestors.push_back(parent);
    if (const auto found = types.find(parent); found != types.end())
      AddAncestors(types, found->second, type);
  }
}

TypeTable ReadTypes() {
  TypeTable types;
  const std::string_view text(reinterpret_cast<const char*>(kJdkTypes), sizeof kJdkTypes);
  for (const std::string_view line : absl::StrSplit(text, '\n', absl::SkipEmpty())) {
    if (line.starts_with('#')) continue;
    const size_t bar = std::min(line.find(" | "), line.size());
    const std::vector<std::string_view> names = absl::StrSplit(line.substr(0, bar), ' ');
    types[names.front()] = {.parents = {names.begin() + 1, names.end()},
                            .throwers = line.substr(bar)};
  }
  for (auto& [name, type] : types) AddAncestors(types, type, type);
  return types;
}

}  // namespace

std::vector<std::string_view> JdkType::Throws(std::string_view method) const {
  std::vector<std::string_view> thrown;
  for (const std::string_view group : absl::StrSplit(throwers, " | ", absl::SkipEmpty())) {
    for (const std::string_view word : absl::StrSplit(group, ' ')) {
      if (word == method || word == "*") thrown.push_back(group.substr(0, group.find(' ')));
    }
  }
  return thrown;
}

const TypeTable& JdkTypeTable() {
  static const auto* const types = new TypeTable(ReadTypes());
  return *types;
}

std::span<const std::string_view> JdkAncestors(std::string_view type) {
  const auto found = JdkTypeTable().find(type);
  if (found == JdkTypeTable().end()) return {};
  return found->second.ancestors;
}

}  // namespace weft
