#include "specs/crysl/clause_parser.h"

#include <algorithm>
#include <cmath>

#include "base/messages.h"
#include "specs/guards/build_expr.h"
#include "specs/guards/signatures.h"

namespace weft::crysl {
namespace {

using guards::Expr;
using guards::Token;
using guards::TokenReader;
using Op = Expr::Op;

// A chain of operators is a tree as deep as it is long.
constexpr int kMostTerms = 400;

// One method for each level of precedence, the loosest first.
class ClauseParser {
 public:
  ClauseParser(TokenReader& in, const Syntax& syntax) : in_(in), syntax_(syntax) {}

  Expr Implication() {
    const TokenReader::Level level(in_);
    Expr premise = Conjunction();
    while (in_.Accept("||")) premise = Apply(Op::kOr, std::move(premise), Conjunction());
    if (!in_.Accept("=>")) return premise;
    return Apply(Op::kOr, Not(std::move(premise)), Implication());
  }

 private:
  Expr Conjunction() {
    Expr left = Negation();
    while (in_.Accept("&&")) left = Apply(Op::kAnd, std::move(left), Negation());
    return left;
  }

  Expr Negation() {
    const TokenReader::Level level(in_);
    return in_.Accept("!") ? Not(Negation()) : Relation();
  }

  Expr Relation() {
    const bool elements = in_.Sees("elements") && in_.Peek(1).spelling == "(";
    Expr left = elements ? (in_.Take(), Operand("(", ")")) : Sum();
    if (elements || in_.Sees("in"))
      return Membership(elements ? Op::kAllIn : Op::kIn, std::move(left));
    for (const std::string_view relation : {"==", "!=", "<", "<=", ">", ">="}) {
      if (in_.Accept(relation)) return Compare(std::move(left), relation, Sum());
    }
    return left;
  }

  Expr Membership(Op op, Expr value) {
    Expr test = Apply(op, std::move(value));
    test.index = 1;
    in_.Expect("in");
    in_.Expect("{");
    do {
      test.operands.push_back(Primary());
    } while (in_.Accept(",") && !in_.Sees("}"));
    in_.Expect("}");
    return test;
  }

  Expr Sum() {
    Expr left = Product();
    while (in_.Sees("+") || in_.Sees("-")) {
      const Op op = in_.Take().spelling == "+" ? Op::kAdd : Op::kSubtract;
      left = Apply(op, std::move(left), Product());
    }
    return left;
  }

  Expr Product() {
    Expr left = Primary();
    while (in_.Sees("*") || in_.Sees("%")) {
      const Op op = in_.Take().spelling == "*" ? Op::kMultiply : Op::kRemainder;
      left = Apply(op, std::move(left), Primary());
    }
    return left;
  }

  double Numeral() {
    if (in_.Peek().kind != Token::Kind::kNumber) in_.FailExpecting("a number");
    return in_.Take().number;
  }

  Expr Primary() {
    if (++terms_ > kMostTerms) in_.Fail("this clause has more than the limit of 400 terms");
    if (in_.Peek().kind == Token::Kind::kText) return guards::Text(in_.Take().text);
    if (in_.Accept("-")) return guards::Number(-Numeral());
    if (in_.Peek().kind == Token::Kind::kNumber) {
      const double base = Numeral();
      return guards::Number(in_.Accept("^") ? std::pow(base, Numeral()) : base);
    }
    if (in_.Sees("true") || in_.Sees("false")) return guards::Bool(in_.Take().spelling == "true");
    if (in_.Accept("(")) {
      Expr inner = Implication();
      in_.Expect(")");
      return inner;
    }
    if (in_.Peek(1).spelling == "(") return Function(in_.Name("a function"));
    if (in_.Peek(1).spelling == "[") return Predicate(in_.Name("a predicate"));
    return Subject();
  }

  Expr Subject() {
    return in_.Accept("this") ? Expr{Op::kThis} : guards::Argument(ParseVariable(in_, syntax_));
  }

  Expr Operand(std::string_view open, std::string_view close) {
    in_.Expect(open);
    Expr operand = Subject();
    in_.Expect(close);
    return operand;
  }

  Expr Function(std::string_view name) {
    constexpr std::array<std::string_view, 4> kNames = {"alg", "mode", "pad", "length"};
    const auto found = std::ranges::find(kNames, name);
    if (found == kNames.end()) in_.Fail(UnknownWordError("function", name, kNames));
    if (name == "length") return Apply(Op::kLength, Operand("(", ")"));
    Expr part = ApplyNamed(Op::kPart, "/", Operand("(", ")"));
    part.index = static_cast<int>(found - kNames.begin());
    return part;
  }

  Expr Predicate(std::string_view name) {
    if (name == "length") return Apply(Op::kLength, Operand("[", "]"));
    if (name == "notHardCoded") return Not(Apply(Op::kHardCoded, Operand("[", "]")));
    const TokenReader::Level level(in_);
    in_.Expect("[");
    Expr test = name == "callTo" || name == "noCallTo" ? CallTo()
                : name == "instanceOf"                 ? TypeTest(Op::kInstanceOf)
                : name == "neverTypeOf"                ? Not(TypeTest(Op::kWasType))
                                                       : Mark(name);
    in_.Expect("]");
    return name == "noCallTo" ? Not(std::move(test)) : test;
  }

  Expr CallTo() {
    Expr test = guards::ApplyNamed(Op::kFlag, in_.Peek().spelling);
    ParseLabel(in_, syntax_);
    return test;
  }

  Expr TypeTest(Op op) {
    Expr subject = Subject();
    in_.Expect(",");
    const absl::StatusOr<std::string> type = guards::ParseLangClassName(guards::ReadType(in_));
    in_.Fail(type.status());
    return ApplyNamed(op, type.value_or(""), std::move(subject));
  }

  bool IsText(const Expr& value) const {
    if (value.op != Op::kArgument) return value.op == Op::kText || value.op == Op::kPart;
    return value.index != kNoVariable &&
           guards::NamesType(syntax_.variables[value.index].type, "Ljava/lang/String;");
  }

  // A mark keeps one value, which is a text.
  Expr Mark(std::string_view name) {
    Expr mark = ApplyNamed(Op::kMarked, name, Subject());
    for (bool first = true; in_.Accept(","); first = false) {
      Expr value = in_.Accept("_") ? Expr{} : Primary();
      if (first && IsText(value)) mark.operands.push_back(std::move(value));
    }
    return mark;
  }

  TokenReader& in_;
  const Syntax& syntax_;
  int terms_ = 0;
};

}  // namespace

Expr ParseClause(TokenReader& in, const Syntax& syntax) {
  return ClauseParser(in, syntax).Implication();
}

int ParseVariable(TokenReader& in, const Syntax& syntax) {
  const std::string_view name = in.Name("a variable");
  std::vector<std::string_view> names;
  for (const Variable& variable : syntax.variables) {
    if (variable.name == name) return static_cast<int>(names.size());
    names.push_back(variable.name);
  }
  in.Fail(UnknownWordError("variable", name, names));
  return kNoVariable;
}

std::vector<int> ParseLabel(TokenReader& in, const Syntax& syntax) {
  const std::string_view name = in.Name("a label");
  if (const auto found = syntax.labels.find(name); found != syntax.labels.end())
    return found->second;
  std::vector<std::string_view> names;
  for (const auto& [label, events] : syntax.labels) names.push_back(label);
  in.Fail(UnknownWordError("label", name, names));
  return {};
}

}  // namespace weft::crysl
