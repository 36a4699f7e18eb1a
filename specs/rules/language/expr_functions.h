#ifndef WEFT_SPECS_RULES_LANGUAGE_EXPR_FUNCTIONS_H_
#define WEFT_SPECS_RULES_LANGUAGE_EXPR_FUNCTIONS_H_

#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "specs/rules/expr.h"
#include "specs/rules/language/expr_names.h"

// The methods and functions of the expression language, lowered to the model's operators.
namespace weft::guards {

absl::StatusOr<Expr> CallMethod(Expr receiver, std::string_view name, std::vector<Expr> arguments,
                                const ExprNames& names);

// Those functions whose arguments are all plain values.
absl::StatusOr<Expr> CallFunction(std::string_view name, std::vector<Expr> arguments);

}  // namespace weft::guards

#endif  // WEFT_SPECS_RULES_LANGUAGE_EXPR_FUNCTIONS_H_
