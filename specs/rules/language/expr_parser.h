#ifndef WEFT_SPECS_RULES_LANGUAGE_EXPR_PARSER_H_
#define WEFT_SPECS_RULES_LANGUAGE_EXPR_PARSER_H_

#include <string_view>

#include "absl/status/statusor.h"
#include "specs/rules/expr.h"
#include "specs/rules/language/expr_names.h"

namespace weft::guards {

// Reads an expression as docs/guards.md describes it. Its types are left to a `TypeChecker`.
absl::StatusOr<Expr> ParseExpr(std::string_view text, const ExprNames& names);

// The same for one that must be a boolean, with its types checked.
absl::StatusOr<Expr> ParseCondition(std::string_view text, const ExprNames& names);

}  // namespace weft::guards

#endif  // WEFT_SPECS_RULES_LANGUAGE_EXPR_PARSER_H_
