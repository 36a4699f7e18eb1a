#ifndef WEFT_SPECS_RULES_LANGUAGE_DESCRIBE_EXPR_H_
#define WEFT_SPECS_RULES_LANGUAGE_DESCRIBE_EXPR_H_

#include <span>
#include <string>

#include "specs/rules/rule.h"

namespace weft::guards {

// `expr` for a message, much as a guard would write it. `flags` and `call` give the names.
std::string DescribeExpr(const Expr& expr, std::span<const Flag> flags, const CallPattern& call);

}  // namespace weft::guards

#endif  // WEFT_SPECS_RULES_LANGUAGE_DESCRIBE_EXPR_H_
