#ifndef WEFT_SPECS_RULES_LANGUAGE_EXPR_NAMES_H_
#define WEFT_SPECS_RULES_LANGUAGE_EXPR_NAMES_H_

#include <cstdint>
#include <span>
#include <string_view>

#include "absl/status/statusor.h"
#include "specs/rules/rule.h"

namespace weft::guards {

// What the names in an expression stand for.
struct ExprNames {
  enum class Moment : uint8_t { kBeforeCall, kAfterCall, kAtEnd };

  // A flag, a parameter or a reserved word.
  absl::StatusOr<Expr> Resolve(std::string_view name) const;
  // `owner.name`, or `owner?.name` if `optional`.
  absl::StatusOr<Expr> ResolveMember(Expr owner, std::string_view name, bool optional) const;

  std::span<const Flag> flags;
  const CallPattern& call;
  Moment moment;
};

// Refuses a name for a new flag or parameter that an expression could not tell from another.
absl::Status CheckNewName(std::string_view name, std::span<const Flag> flags);

}  // namespace weft::guards

#endif  // WEFT_SPECS_RULES_LANGUAGE_EXPR_NAMES_H_
