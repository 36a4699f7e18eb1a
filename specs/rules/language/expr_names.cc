#include "specs/rules/language/expr_names.h"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "base/files/messages.h"
#include "specs/rules/build_expr.h"
#include "specs/rules/language/tokens.h"

namespace weft::guards {
namespace {

using Op = Expr::Op;

constexpr std::array<std::string_view, 5> kReserved = {"this", "result", "true", "false", "null"};

template <typename Items>
std::optional<int> IndexOf(const Items& items, std::string_view name) {
  const auto found = std::ranges::find(items, name, &Items::value_type::name);
  if (found == items.end()) return std::nullopt;
  return static_cast<int>(found - items.begin());
}

template <typename Items>
void AddNames(const Items& items, std::vector<std::string_view>& names) {
  for (const auto& item : items) {
    if (!item.name.empty()) names.push_back(item.name);
  }
}

}  // namespace

absl::StatusOr<Expr> ExprNames::Resolve(std::string_view name) const {
  if (name == "true" || name == "false") return Bool(name == "true");
  if (name == "null") return Apply(Op::kNull);
  if (const auto index = IndexOf(flags, name)) return OwnFlag(*index);
  if (const auto index = IndexOf(call.parameters, name)) return Argument(*index);
  if (name == "this" || name == "result") {
    if (moment == Moment::kAtEnd) {
      return absl::InvalidArgumentError("only flags are left once the object is dropped");
    }
    if (name == "result" && moment == Moment::kBeforeCall) {
      return absl::InvalidArgumentError("there is no result before the call; use ensures or when");
    }
    return Apply(name == "this" ? Op::kThis : Op::kResult);
  }
  std::vector<std::string_view> names;
  AddNames(flags, names);
  AddNames(call.parameters, names);
  names.insert(names.end(), kReserved.begin(), kReserved.end());
  return UnknownWordError("flag or parameter", name, names);
}

absl::StatusOr<Expr> ExprNames::ResolveMember(Expr owner, std::string_view name,
                                              bool optional) const {
  const bool is_link = owner.op == Op::kFlag && flags[owner.index].type == Flag::Type::kLink;
  const bool may_have_flags = !optional && (owner.op == Op::kArgument || owner.op == Op::kResult);
  const std::optional<int> flag = IndexOf(flags, name);
  if (flag && (is_link || may_have_flags)) {
    Expr expr = Apply(Op::kFlag, std::move(owner));
    expr.index = *flag;
    return expr;
  }
  if (is_link) {
    std::vector<std::string_view> names;
    AddNames(flags, names);
    return At("a link has only flags", UnknownWordError("flag", name, names));
  }
  if (name == "length" && !optional && owner.op != Op::kThis) {
    return Apply(Op::kLength, std::move(owner));
  }
  Expr field = ApplyNamed(Op::kField, name, std::move(owner));
  field.index = optional ? 1 : 0;
  return field;
}

absl::Status CheckNewName(std::string_view name, std::span<const Flag> flags) {
  const TokenReader in(name, 1);
  std::string_view fault;
  if (in.Peek().kind != Token::Kind::kName || !in.Sees(name)) fault = "is not a Java name";
  if (std::ranges::count(kReserved, name) > 0) fault = "is a reserved word";
  if (IndexOf(flags, name)) fault = "is already the name of a flag";
  if (fault.empty()) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat(Quote(name), " ", fault, "; choose another"));
}

}  // namespace weft::guards
