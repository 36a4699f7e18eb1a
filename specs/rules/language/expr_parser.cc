#include "specs/rules/language/expr_parser.h"

#include <utility>
#include <vector>

#include "base/files/messages.h"
#include "base/status_macros.h"
#include "specs/rules/build_expr.h"
#include "specs/rules/language/expr_functions.h"
#include "specs/rules/language/signatures.h"
#include "specs/rules/language/tokens.h"
#include "specs/rules/language/type_checker.h"

namespace weft::guards {
namespace {

using Op = Expr::Op;

constexpr size_t kMostTokens = 1000;

// One method for each level of precedence, the loosest first.
class Parser {
 public:
  Parser(TokenReader& in, const ExprNames& names) : in_(in), names_(names) {}

  Expr Choice() {
    const TokenReader::Level level(in_);
    Expr condition = Implication();
    if (!in_.Accept("?")) return condition;
    Expr first = Choice();
    in_.Expect(":");
    return Apply(Op::kChoose, std::move(condition), std::move(first), Choice());
  }

 private:
  struct Operator {
    std::string_view symbol;
    Op op;
  };

  Expr Chain(Expr (Parser::*operand)(), std::initializer_list<Operator> operators) {
    Expr left = (this->*operand)();
    for (const Operator* it = operators.begin(); it != operators.end();) {
      if (in_.Accept(it->symbol)) {
        left = Apply(it->op, std::move(left), (this->*operand)());
        it = operators.begin();
      } else {
        ++it;
      }
    }
    return left;
  }

  Expr Implication() {
    Expr premise = Chain(&Parser::Conjunction, {{"||", Op::kOr}});
    if (!in_.Accept("=>")) return premise;
    const TokenReader::Level level(in_);
    return Apply(Op::kOr, Not(std::move(premise)), Implication());
  }

  Expr Conjunction() { return Chain(&Parser::Equality, {{"&&", Op::kAnd}}); }

  Expr Equality() {
    Expr left = Relation();
    if (in_.Sees("=")) in_.FailExpecting("\"==\", which compares,");
    if (!in_.Sees("==") && !in_.Sees("!=")) return left;
    const std::string_view relation = in_.Take().spelling;
    return Compare(std::move(left), relation, Relation());
  }

  Expr Relation() {
    Expr left = Fallback();
    if (in_.Accept("instanceof")) return ApplyNamed(Op::kInstanceOf, ClassName(), std::move(left));
    if (in_.Accept("in")) return WithList(Apply(Op::kIn, std::move(left)));
    for (const std::string_view relation : {"<", "<=", ">", ">="}) {
      if (in_.Accept(relation)) return Compare(std::move(left), relation, Fallback());
    }
    return left;
  }

  Expr Fallback() { return Chain(&Parser::Sum, {{"??", Op::kOrElse}}); }
  Expr Sum() { return Chain(&Parser::Product, {{"+", Op::kAdd}, {"-", Op::kSubtract}}); }
  Expr Product() { return Chain(&Parser::Unary, {{"*", Op::kMultiply}, {"%", Op::kRemainder}}); }

  Expr Unary() {
    if (!in_.Sees("!") && !in_.Sees("-")) return Path();
    const TokenReader::Level level(in_);
    if (in_.Take().spelling == "!") return Not(Unary());
    Expr operand = Unary();
    if (operand.op == Op::kNumber) return Number(0 - operand.number);
    return Apply(Op::kSubtract, Number(0), std::move(operand));
  }

  Expr Path() {
    Expr expr = Primary();
    while (in_.Sees(".") || in_.Sees("?.")) {
      const bool optional = in_.Take().spelling == "?.";
      const std::string_view name = in_.Name("a name");
      expr = Checked(in_.Accept("(") ? CallMethod(std::move(expr), name, Items(")"), names_)
                                     : names_.ResolveMember(std::move(expr), name, optional));
    }
    return expr;
  }

  Expr Primary() {
    if (in_.Peek().kind == Token::Kind::kNumber) return Number(in_.Take().number);
    if (in_.Peek().kind == Token::Kind::kText) return Text(in_.Take().text);
    if (in_.Accept("(")) {
      Expr inner = Choice();
      in_.Expect(")");
      return inner;
    }
    const std::string_view name = in_.Name("a value");
    return in_.Accept("(") ? Function(name) : Checked(names_.Resolve(name));
  }

  Expr Function(std::string_view name) {
    if (names_.moment == ExprNames::Moment::kAtEnd) {
      in_.Fail("only flags are left once the object is dropped");
    }
    Expr call;
    if (name == "caught" || name == "expected") {
      call = ApplyNamed(Op::kCaught, ClassName());
      call.index = name == "expected" ? 1 : 0;
    } else if (name == "cameFrom") {
      call = Apply(Op::kWasType, Choice());
      in_.Expect(",");
      call.text = ClassName();
    } else if (name == "allIn" || name == "anyIn") {
      call = Apply(name == "allIn" ? Op::kAllIn : Op::kAnyIn, Choice());
      in_.Expect(",");
      call = WithList(std::move(call));
    } else {
      return Checked(CallFunction(name, Items(")")));
    }
    in_.Expect(")");
    return call;
  }

  std::vector<Expr> Items(std::string_view closer) {
    std::vector<Expr> items;
    while (!in_.Sees(closer)) {
      items.push_back(Choice());
      if (!in_.Accept(",")) break;
    }
    in_.Expect(closer);
    return items;
  }

  Expr WithList(Expr test) {
    in_.Expect("[");
    for (Expr& item : Items("]")) test.operands.push_back(std::move(item));
    if (test.operands.size() == 1) in_.Fail("the list is empty");
    return test;
  }

  std::string ClassName() { return Checked(ParseLangClassName(in_.DottedName("a class"))); }

  template <typename T>
  T Checked(absl::StatusOr<T> result) {
    in_.Fail(result.status());
    return std::move(result).value_or(T{});
  }

  TokenReader& in_;
  const ExprNames& names_;
};

}  // namespace

absl::StatusOr<Expr> ParseExpr(std::string_view text, const ExprNames& names) {
  TokenReader in(text, kMostTokens);
  Expr expr = Parser(in, names).Choice();
  if (!in.AtEnd()) in.FailExpecting("an operator");
  if (!in.status().ok()) return At(Quote(text), in.status());
  return expr;
}

absl::StatusOr<Expr> ParseCondition(std::string_view text, const ExprNames& names) {
  WEFT_ASSIGN_OR_RETURN(Expr condition, ParseExpr(text, names));
  TypeChecker checker(names.flags, names.call);
  checker.Expect(ValueType::Kind::kBool, condition);
  if (!checker.status().ok()) return At(Quote(text), checker.status());
  return condition;
}

}  // namespace weft::guards
