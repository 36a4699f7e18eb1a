#ifndef WEFT_SPECS_RULES_BUILD_EXPR_H_
#define WEFT_SPECS_RULES_BUILD_EXPR_H_

#include <string>
#include <string_view>
#include <utility>

#include "specs/rules/expr.h"

// Shorthands for those who write expressions.
namespace weft::guards {

template <typename... Operands>
Expr Apply(Expr::Op op, Operands... operands) {
  Expr expr{.op = op};
  (expr.operands.push_back(std::move(operands)), ...);
  return expr;
}

// An operator that has a `text`.
template <typename... Operands>
Expr ApplyNamed(Expr::Op op, std::string_view text, Operands... operands) {
  Expr expr = Apply(op, std::move(operands)...);
  expr.text = text;
  return expr;
}

inline Expr Bool(bool value) { return {.op = Expr::Op::kBool, .number = value ? 1.0 : 0.0}; }
inline Expr Number(double value) { return {.op = Expr::Op::kNumber, .number = value}; }
inline Expr Text(std::string_view value) { return ApplyNamed(Expr::Op::kText, value); }
inline Expr Argument(int index) { return {.op = Expr::Op::kArgument, .index = index}; }
inline Expr OwnFlag(int index) { return {.op = Expr::Op::kFlag, .index = index}; }

inline Expr Not(Expr operand) {
  if (operand.op == Expr::Op::kNot) return std::move(operand.operands[0]);
  return Apply(Expr::Op::kNot, std::move(operand));
}

// `relation` is one of `==`, `!=`, `<`, `<=`, `>` and `>=`.
inline Expr Compare(Expr left, std::string_view relation, Expr right) {
  if (relation[0] == '=' || relation[0] == '!') {
    Expr equal = Apply(Expr::Op::kEqual, std::move(left), std::move(right));
    return relation[0] == '=' ? equal : Not(std::move(equal));
  }
  if (relation[0] == '>') std::swap(left, right);
  return Apply(relation.size() == 1 ? Expr::Op::kLess : Expr::Op::kLessOrEqual, std::move(left),
               std::move(right));
}

inline bool Uses(const Expr& expr, Expr::Op op) {
  return expr.Any([op](const Expr& part) { return part.op == op; });
}

}  // namespace weft::guards

#endif  // WEFT_SPECS_RULES_BUILD_EXPR_H_
