#include "specs/entries/guard_effects.h"

#include <cstdint>
#include <utility>

#include "absl/strings/str_cat.h"
#include "base/files/messages.h"
#include "base/status_macros.h"
#include "specs/rules/build_expr.h"
#include "specs/rules/language/expr_parser.h"
#include "specs/rules/language/type_checker.h"

namespace weft {
namespace {

using guards::Effect;
using guards::Expr;
using guards::ExprNames;

absl::StatusOr<Effect> Typed(Effect effect, const ExprNames& names) {
  guards::TypeChecker checker(names.flags, names.call);
  checker.CheckEffect(effect);
  WEFT_RETURN_IF_ERROR(checker.status());
  return effect;
}

absl::StatusOr<Expr> ReadTarget(std::string_view path, const ExprNames& names) {
  WEFT_ASSIGN_OR_RETURN(Expr target, ParseExpr(path, names));
  if (target.op == Expr::Op::kFlag) return target;
  if (target.op == Expr::Op::kField && target.operands[0].op != Expr::Op::kThis &&
      !names.flags.empty()) {
    std::vector<std::string_view> flags;
    for (const guards::Flag& flag : names.flags) flags.push_back(flag.name);
    return UnknownWordError("flag", target.text, flags);
  }
  return absl::InvalidArgumentError(
      "only a flag can be set; the object's own are written without \"this.\"");
}

absl::StatusOr<Expr> ReadValue(const TomlNode& node, const guards::Flag& flag,
                               const ExprNames& names) {
  if (node.type == TomlNode::Type::kBool) return guards::Bool(node.boolean);
  if (node.type == TomlNode::Type::kInteger && std::in_range<int32_t>(node.integer)) {
    return guards::Number(node.number);
  }
  if (node.type != TomlNode::Type::kString) {
    return absl::InvalidArgumentError(
        "expected true, false, a whole number of 32 bits, or an expression in quotes");
  }
  absl::StatusOr<Expr> value = ParseExpr(node.text, names);
  if (!value.ok() && flag.type == guards::Flag::Type::kText &&
      node.text.find_first_of("'\"(") == node.text.npos) {
    return absl::InvalidArgumentError(
        absl::StrCat("the string holds an expression, so a text needs quotes of its own, as in ",
                     flag.name, " = \"'", node.text, "'\" (", value.status().message(), ")"));
  }
  return value;
}

absl::StatusOr<Effect> ReadEffect(std::string_view path, const TomlNode& node,
                                  const ExprNames& names) {
  Effect effect{.origin = node.place};
  WEFT_ASSIGN_OR_RETURN(effect.target, ReadTarget(path, names));
  WEFT_ASSIGN_OR_RETURN(effect.value, ReadValue(node, names.flags[effect.target.index], names));
  return Typed(std::move(effect), names);
}

// To TOML, the path in `source.version = 1` without quotes is a table within a table.
absl::Status ReadPaths(const TomlNode& table, std::string_view key, const std::string& prefix,
                       const ExprNames& names, std::vector<Effect>& effects) {
  for (const TomlNode& node : table.children) {
    const std::string path = prefix + node.key;
    if (node.type == TomlNode::Type::kTable) {
      WEFT_RETURN_IF_ERROR(ReadPaths(node, key, path + ".", names, effects));
      continue;
    }
    absl::StatusOr<Effect> effect = ReadEffect(path, node, names);
    if (!effect.ok()) return At(absl::StrCat(node.place, ": ", key, ".", path), effect.status());
    effects.push_back(*std::move(effect));
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status ReadEffects(const TomlNode& table, const ExprNames& names,
                         std::vector<Effect>& effects) {
  if (table.type != TomlNode::Type::kTable) {
    return table.Error("expected flags with their new values, as in { open = true }");
  }
  return ReadPaths(table, table.key, "", names, effects);
}

absl::StatusOr<Effect> ReadShare(const TomlNode& node, const ExprNames& names) {
  WEFT_ASSIGN_OR_RETURN(const std::string_view text, node.String());
  Effect share{.kind = Effect::Kind::kShare, .origin = node.place};
  WEFT_ASSIGN_OR_RETURN(share.value, node.Locate(ParseExpr(text, names)));
  return node.Locate(Typed(std::move(share), names));
}

}  // namespace weft
