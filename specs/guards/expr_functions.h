#ifndef WEFT_SPECS_GUARDS_EXPR_FUNCTIONS_H_
#define WEFT_SPECS_GUARDS_EXPR_FUNCTIONS_H_

#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "specs/guards/expr.h"
#include "specs/guards/expr_names.h"

// The methods and functions of the expression language, lowered to the model's operators.
namespace weft::guards {

absl::StatusOr<Expr> CallMethod(Expr receiver, std::string_view name, std::vector<Expr> arguments,
                                const ExprNames& names);

// Those functions whose arguments are all plain values.
absl::StatusOr<Expr> CallFunction(std::string_view name, std::vector<Expr> arguments);

}  // namespace weft::guards

#endif  // WEFT_SPECS_GUARDS_EXPR_FUNCTIONS_H_
