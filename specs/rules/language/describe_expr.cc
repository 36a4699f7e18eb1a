#include "specs/rules/language/describe_expr.h"

#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "classfile/descriptor.h"

namespace weft::guards {
namespace {

using enum Expr::Op;

bool IsInfix(const Expr& expr) {
  if (expr.op == kNot) return expr.operands[0].op == kEqual;
  return (expr.op >= kAnd && expr.op <= kRemainder) || expr.op == kInstanceOf;
}

struct Describer {
  std::string Operand(const Expr& expr, size_t index) const {
    const Expr& operand = expr.operands[index];
    return IsInfix(operand) ? absl::StrCat("(", Whole(operand), ")") : Whole(operand);
  }

  std::string List(const Expr& expr, size_t first) const {
    std::vector<std::string> items;
    for (size_t i = first; i < expr.operands.size(); ++i) items.push_back(Whole(expr.operands[i]));
    return absl::StrJoin(items, ", ");
  }

  std::string Infix(const Expr& expr, std::string_view symbol) const {
    return absl::StrCat(Operand(expr, 0), " ", symbol, " ", Operand(expr, 1));
  }

  std::string Method(const Expr& expr, std::string_view name) const {
    return absl::StrCat(Operand(expr, 0), ".", name, "(", List(expr, 1), ")");
  }

  std::string Function(const Expr& expr, std::string_view name) const {
    return absl::StrCat(name, "(", List(expr, 0), ")");
  }

  std::string Parameter(size_t index) const {
    const bool named = index < call.parameters.size() && !call.parameters[index].name.empty();
    return named ? call.parameters[index].name : absl::StrCat("argument ", index + 1);
  }

  std::string Whole(const Expr& e) const {
    switch (e.op) {
      case kUnknown:
        return "unknown";
      case kNull:
        return "null";
      case kBool:
        return e.number != 0 ? "true" : "false";
      case kNumber:
        return absl::StrFormat("%.15g", e.number);
      case kText:
        return absl::StrCat("'", e.text, "'");
      case kThis:
        return "this";
      case kArgument:
        return Parameter(e.index);
      case kResult:
        return "result";
      case kFlag:
        return (e.operands.empty() ? "" : Operand(e, 0) + ".") + flags[e.index].name;
      case kField:
        return absl::StrCat(Operand(e, 0), e.index == 1 ? "?." : ".", e.text);
      case kNot:
        return IsInfix(e) ? Infix(e.operands[0], "!=") : "!" + Operand(e, 0);
      case kAnd:
        return Infix(e, "&&");
      case kOr:
        return Infix(e, "||");
      case kChoose:
        return absl::StrCat(Infix(e, "?"), " : ", Operand(e, 2));
      case kOrElse:
        return Infix(e, "??");
      case kEqual:
        return Infix(e, "==");
      case kLess:
        return Infix(e, "<");
      case kLessOrEqual:
        return Infix(e, "<=");
      case kIn:
        return absl::StrCat(Operand(e, 0), " in [", List(e, 1), "]");
      case kAdd:
        return Infix(e, "+");
      case kSubtract:
        return Infix(e, "-");
      case kMultiply:
        return Infix(e, "*");
      case kDivide:
        return Infix(e, "/");
      case kRemainder:
        return Infix(e, "%");
      case kStartsWith:
        return Method(e, "startsWith");
      case kEndsWith:
        return Method(e, "endsWith");
      case kContains:
        return Method(e, "contains");
      case kMatches:
        return absl::StrCat(Operand(e, 0), ".like('", e.text, "')");
      case kLowerCase:
        return Method(e, "toLowerCase");
      case kUpperCase:
        return Method(e, "toUpperCase");
      case kPart:
        return absl::StrCat(Operand(e, 0), ".part('", e.text, "', ", e.index, ")");
      case kLength:
        return Method(e, "length");
      case kAllIn:
        return absl::StrCat("allIn(", Operand(e, 0), ", [", List(e, 1), "])");
      case kAnyIn:
        return absl::StrCat("anyIn(", Operand(e, 0), ", [", List(e, 1), "])");
      case kAllZero:
        return Function(e, "allZero");
      case kInstanceOf:
        return absl::StrCat(Operand(e, 0), " instanceof ", classfile::JavaName(e.text));
      case kHoldsLock:
        return Function(e, "holdsLock");
      case kMarked:
        return absl::StrCat(e.text, "[", List(e, 0), "]");
      case kPredicate:
        return Function(e, "predicate");
      case kCaught:
        return absl::StrCat(e.index == 1 ? "expected(" : "caught(", classfile::JavaName(e.text),
                            ")");
      case kAsked:
        return Function(e, e.index == 1 ? "justAsked" : "asked");
      case kHardCoded:
        return Function(e, "hardCoded");
      case kWasType:
        return absl::StrCat("cameFrom(", List(e, 0), ", ", classfile::JavaName(e.text), ")");
    }
    return "";
  }

  std::span<const Flag> flags;
  const CallPattern& call;
};

}  // namespace

std::string DescribeExpr(const Expr& expr, std::span<const Flag> flags, const CallPattern& call) {
  return Describer{flags, call}.Whole(expr);
}

}  // namespace weft::guards
