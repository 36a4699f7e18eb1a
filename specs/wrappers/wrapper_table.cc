#include "specs/wrappers/wrapper_table.h"

#include <algorithm>
#include <utility>

#include "base/status_macros.h"
#include "specs/toml/toml_node.h"
#include "specs/wrappers/wrap_entry.h"

namespace weft {
namespace {

constexpr unsigned char kShippedToml[] = {
#include "specs/wrappers/wrappers_toml.inc"
};

// An overload that returns a primitive or nothing makes no object, whatever its name.
bool Accepts(const Wrapper& wrapper, std::string_view descriptor) {
  const std::string_view result = descriptor.substr(descriptor.rfind(')') + 1);
  return descriptor.starts_with(wrapper.parameters) &&
         (result.starts_with('L') || result.starts_with('['));
}

}  // namespace

WrapperTable WrapperTable::Shipped() { return ReadShipped().value(); }

absl::StatusOr<WrapperTable> WrapperTable::ReadShipped() {
  const std::string_view text(reinterpret_cast<const char*>(kShippedToml), sizeof kShippedToml);
  WEFT_ASSIGN_OR_RETURN(const TomlNode root, ParseToml(text, "wrappers.toml"));
  WEFT_RETURN_IF_ERROR(root.CheckKeys({"wrap"}));
  WrapperTable table;
  for (const TomlNode& tables : root.children) {
    WEFT_ASSIGN_OR_RETURN(std::vector<Wrapper> wrappers, ReadWrapEntries(tables));
    for (Wrapper& wrapper : wrappers) table.Add(std::move(wrapper));
  }
  return table;
}

void WrapperTable::Add(Wrapper wrapper) {
  if (!wrapper.substitute.empty()) substitutes_.push_back(wrapper);
  std::deque<Wrapper>& namesakes = by_name_[wrapper.name];
  namesakes.push_front(std::move(wrapper));  // A later entry overrides an earlier one.
}

const Wrapper* WrapperTable::FindCall(std::string_view type, std::string_view name,
                                      std::string_view descriptor) const {
  const auto namesakes = by_name_.find(name);
  if (namesakes == by_name_.end()) return nullptr;
  if (const Wrapper* declared = FindDeclared(type, name, descriptor)) return declared;
  for (const Wrapper& wrapper : namesakes->second) {
    if (std::find(wrapper.via.begin(), wrapper.via.end(), type) != wrapper.via.end() &&
        Accepts(wrapper, descriptor)) {
      return &wrapper;
    }
  }
  return nullptr;
}

const Wrapper* WrapperTable::FindDeclared(std::string_view owner, std::string_view name,
                                          std::string_view descriptor) const {
  const auto namesakes = by_name_.find(name);
  if (namesakes == by_name_.end()) return nullptr;
  for (const Wrapper& wrapper : namesakes->second) {
    if (wrapper.owner == owner && Accepts(wrapper, descriptor)) return &wrapper;
  }
  return nullptr;
}

}  // namespace weft
