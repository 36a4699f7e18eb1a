#include "specs/toml/toml_node.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "base/files/messages.h"
#include "base/status_macros.h"

namespace weft {

absl::Status TomlNode::Error(std::string_view cause) const {
  return Locate(absl::InvalidArgumentError(cause));
}

absl::Status TomlNode::Locate(const absl::Status& status) const {
  return At(place, At(key, status));
}

const TomlNode* TomlNode::Find(std::string_view name) const {
  const auto child = std::ranges::find(children, name, &TomlNode::key);
  return child == children.end() ? nullptr : &*child;
}

absl::Status TomlNode::CheckKeys(absl::Span<const std::string_view> known,
                                 std::string_view heading) const {
  if (heading.empty()) heading = key;
  if (type != Type::kTable) return Error(absl::StrCat("expected one table, written [", key, "]"));
  for (const TomlNode& child : children) {
    if (std::find(known.begin(), known.end(), child.key) == known.end()) {
      return At(child.place, UnknownWordError(key.empty() ? "table" : absl::StrCat(heading, " key"),
                                              child.key, known));
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<bool> TomlNode::Bool() const {
  if (type != Type::kBool) return Error("expected true or false, without quotes");
  return boolean;
}

absl::StatusOr<std::string_view> TomlNode::String() const {
  if (type != Type::kString) return Error("expected one string, in quotes");
  return text;
}

absl::StatusOr<absl::Span<const TomlNode>> TomlNode::Strings() const {
  if (type == Type::kString) return absl::MakeConstSpan(this, 1);
  if (type != Type::kArray) return Error("expected a list of strings, in brackets and quotes");
  for (const TomlNode& child : children) WEFT_RETURN_IF_ERROR(child.String().status());
  return absl::MakeConstSpan(children);
}

absl::StatusOr<absl::Span<const TomlNode>> TomlNode::Tables(std::string_view heading) const {
  if (heading.empty()) heading = key;
  const auto is_table = [](const TomlNode& node) { return node.type == Type::kTable; };
  if (type != Type::kArray || !std::all_of(children.begin(), children.end(), is_table)) {
    return Error(
        absl::StrCat("write each of these tables as [[", heading, "]], in double brackets"));
  }
  return absl::MakeConstSpan(children);
}

}  // namespace weft
