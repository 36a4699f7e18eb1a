#include "specs/bounds/library_bounds.h"

#include <optional>

#include "base/files/messages.h"
#include "base/status_macros.h"
#include "specs/site_kind.h"
#include "specs/toml/toml_node.h"

namespace weft {
namespace {

constexpr unsigned char kBoundsToml[] = {
#include "specs/bounds/bounds_toml.inc"
};

absl::Status ReadBoundKey(const TomlNode& node, Bound& bound) {
  if (node.key == "limit") {
    if (node.type != TomlNode::Type::kInteger || node.integer <= 0) {
      return node.Error("expected a whole number above zero, without quotes");
    }
    bound.limit = node.integer;
    return absl::OkStatus();
  }
  WEFT_ASSIGN_OR_RETURN(const std::string_view text, node.String());
  if (node.key == "class") bound.owner = text;
  if (node.key == "field") bound.field = text;
  if (node.key == "limit_field") bound.limit_field = text;
  if (node.key == "origin") bound.origin = text;
  if (node.key == "kind") {
    const std::optional<BoundKind> kind = EnumNamed<BoundKind>(kBoundKindNames, text);
    if (!kind) return node.Locate(UnknownWordError("kind", text, kBoundKindNames));
    bound.kind = *kind;
  }
  return absl::OkStatus();
}

absl::StatusOr<Bound> ReadBound(const TomlNode& table) {
  WEFT_RETURN_IF_ERROR(
      table.CheckKeys({"class", "field", "kind", "limit", "limit_field", "origin"}));
  Bound bound;
  for (const TomlNode& node : table.children) WEFT_RETURN_IF_ERROR(ReadBoundKey(node, bound));
  if (bound.owner.empty()) return table.Error("needs the key \"class\"");
  if (bound.origin.empty()) return table.Error("needs the key \"origin\"");
  if (bound.limit && !bound.limit_field.empty()) {
    return table.Error("takes \"limit\" or \"limit_field\", not both");
  }
  return bound;
}

}  // namespace

const std::vector<Bound>& LibraryBounds() {
  // Never destroyed, because the agent's threads run on while the process exits.
  static const auto* const bounds = new std::vector<Bound>(
      ParseBounds({reinterpret_cast<const char*>(kBoundsToml), sizeof kBoundsToml}, "bounds.toml")
          .value());
  return *bounds;
}

absl::StatusOr<std::vector<Bound>> ParseBounds(std::string_view text, std::string_view file) {
  WEFT_ASSIGN_OR_RETURN(const TomlNode root, ParseToml(text, file));
  WEFT_RETURN_IF_ERROR(root.CheckKeys({"bound"}));
  std::vector<Bound> bounds;
  for (const TomlNode& node : root.children) {
    WEFT_ASSIGN_OR_RETURN(const auto tables, node.Tables());
    for (const TomlNode& table : tables) {
      WEFT_ASSIGN_OR_RETURN(bounds.emplace_back(), ReadBound(table));
    }
  }
  return bounds;
}

}  // namespace weft
