#include "specs/crysl/clause_parser.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "base/files/messages.h"
#include "specs/crysl/separator.h"
#include "specs/java_types.h"
#include "specs/rules/build_expr.h"
#include "specs/rules/language/signatures.h"

namespace weft::crysl {
namespace {

using guards::Expr;
using guards::Token;
using guards::TokenReader;
using Op = Expr::Op;

// A chain of operators is a tree as deep as it is long.
constexpr int kMostTerms = 400;
constexpr double kLastPart = 255;
constexpr std::array<std::string_view, 6> kBuiltIn = {"length",   "notHardCoded", "callTo",
                                                      "noCallTo", "instanceOf",   "neverTypeOf"};
constexpr std::string_view kFurtherArguments =
    "of a predicate's further arguments Weft keeps only the first, if it is a text";

// One method for each level of precedence, the loosest first. What has no meaning in Weft becomes
// unknown, and `loss_` says why.
class ClauseParser {
 public:
  ClauseParser(TokenReader& in, const Syntax& syntax) : in_(in), syntax_(syntax) {}

  Clause ReadClause() && {
    const int line = in_.Peek().line;
    Expr condition = Alternatives();
    return {.line = line, .condition = std::move(condition), .loss = loss_};
  }

  Promise ReadPromise(bool holds) && {
    Promise promise{{in_.Peek().line}, holds};
    in_promise_ = true;
    if (!IsLastPredicate(0)) {
      promise.when = Alternatives();
      if (!in_.Accept("=>")) in_.Fail("expected one predicate, as in ready[this]");
    }
    bool whole = true;
    promise.condition = Mark(in_.Name("a predicate"), whole);
    // What ENSURES says of further arguments is missed only by a clause that asks for them.
    if (!whole && !holds) Lose(kFurtherArguments);
    if (in_.Accept("after")) promise.after = syntax_.labels.Read(in_);
    promise.loss = loss_;
    return promise;
  }

 private:
  // A predicate ends an alternative, so `a => p[x] || b => q[x]` is two of them.
  Expr Alternatives() {
    const TokenReader::Level level(in_);
    Expr any = Implication();
    while (in_.Accept("||")) any = Apply(Op::kOr, std::move(any), Implication());
    return any;
  }

  Expr Implication() {
    Expr left = Disjunction();
    while (!(in_promise_ && IsLastPredicate(1)) && in_.Accept("=>"))
      left = Apply(Op::kOr, Not(std::move(left)), Disjunction());
    return left;
  }

  Expr Disjunction() {
    Expr left = Conjunction();
    while (&in_.Peek() != after_predicate_ && in_.Accept("||"))
      left = Apply(Op::kOr, std::move(left), Conjunction());
    return left;
  }

  Expr Conjunction() {
    Expr left = Equality();
    while (in_.Accept("&&")) left = Apply(Op::kAnd, std::move(left), Equality());
    return left;
  }

  Expr Equality() {
    Expr left = Negation();
    while (in_.Sees("==") || in_.Sees("!=")) {
      const bool differs = in_.Take().spelling == "!=";
      Expr right = Negation();
      right = LiteralLike(left, std::move(right));
      left = LiteralLike(right, std::move(left));
      // A piece is a name, as in `in`, and may have been put in lower case.
      const bool any_case = left.op == Op::kPart || right.op == Op::kPart;
      left = Apply(any_case ? Op::kIn : Op::kEqual, std::move(left), std::move(right));
      left.index = any_case ? 1 : 0;
      if (differs) left = Not(std::move(left));
    }
    return left;
  }

  Expr Negation() {
    const TokenReader::Level level(in_);
    return in_.Accept("!") ? Not(Negation()) : Relation();
  }

  Expr Relation() {
    if (in_.Sees("elements") && in_.Peek(1).spelling == "(" && in_.Peek(4).spelling == "in") {
      in_.Take();
      return Membership(Op::kAllIn, Operand("(", ")"));
    }
    Expr left = Sum();
    if (in_.Sees("in")) return Membership(Op::kIn, std::move(left));
    while (in_.Sees("<") || in_.Sees("<=") || in_.Sees(">") || in_.Sees(">=")) {
      const std::string_view relation = in_.Take().spelling;
      left = Compare(AsNumber(std::move(left)), relation, AsNumber(Sum()));
    }
    return left;
  }

  Expr Membership(Op op, Expr value) {
    Expr test = Apply(op, std::move(value));
    test.index = 1;
    in_.Expect("in");
    in_.Expect("{");
    do {
      test.operands.push_back(LiteralLike(test.operands[0], Primary()));
    } while (in_.Accept(",") && !in_.Sees("}"));
    in_.Expect("}");
    return test;
  }

  Expr Arithmetic(Op op, Expr left, Expr right) {
    const bool whole = op == Op::kDivide && !IsReal(left) && !IsReal(right);
    Expr result = Apply(op, AsNumber(std::move(left)), AsNumber(std::move(right)));
    result.index = whole ? 1 : 0;
    return result;
  }

  Expr Sum() {
    Expr left = Remainder();
    while (in_.Sees("+") || in_.Sees("-")) {
      const Op op = in_.Take().spelling == "+" ? Op::kAdd : Op::kSubtract;
      left = Arithmetic(op, std::move(left), Remainder());
    }
    return left;
  }

  // Unlike Java's, it binds less tightly than a product.
  Expr Remainder() {
    Expr left = Product();
    while (in_.Accept("%")) left = Arithmetic(Op::kRemainder, std::move(left), Product());
    return left;
  }

  Expr Product() {
    Expr left = Primary();
    while (in_.Sees("*") || in_.Sees("/")) {
      const Op op = in_.Take().spelling == "*" ? Op::kMultiply : Op::kDivide;
      left = Arithmetic(op, std::move(left), Primary());
    }
    return left;
  }

  double Numeral() {
    if (in_.Peek().kind != Token::Kind::kNumber) in_.FailExpecting("a number");
    return in_.Take().number;
  }

  double Power() {
    const double base = Numeral();
    return in_.Accept("^") ? std::pow(base, Numeral()) : base;
  }

  Expr Primary() {
    if (++terms_ > kMostTerms) in_.Fail("this clause has more than the limit of 400 terms");
    if (in_.Peek().kind == Token::Kind::kText) return guards::Text(in_.Take().text);
    if (in_.Accept("-")) return guards::Number(-Power());
    if (in_.Peek().kind == Token::Kind::kNumber) return guards::Number(Power());
    if (in_.Sees("true") || in_.Sees("false")) return guards::Bool(in_.Take().spelling == "true");
    if (in_.Accept("(")) {
      Expr inner = Alternatives();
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
    constexpr std::array<std::string_view, 6> kNames = {"alg",  "mode",   "pad",
                                                        "part", "length", "elements"};
    const auto found = std::ranges::find(kNames, name);
    if (found == kNames.end()) in_.Fail(UnknownWordError("function", name, kNames));
    if (name == "part") return Piece();
    Expr operand = Operand("(", ")");
    if (name == "length") return Apply(Op::kLength, std::move(operand));
    if (name == "elements") return Lose("Weft knows elements() only before \"in\"");
    Expr part = ApplyNamed(Op::kPart, "/", std::move(operand));
    part.index = static_cast<int>(found - kNames.begin());
    return part;
  }

  Expr Piece() {
    in_.Expect("(");
    const double index = Power();
    if (index > kLastPart || index != std::floor(index))
      in_.Fail("part takes a whole number from 0 to 255");
    in_.Expect(",");
    if (in_.Peek().kind != Token::Kind::kText) in_.FailExpecting("a separator in quotes");
    const std::optional<std::string> separator = PlainSeparator(in_.Take().text);
    Expr whole = Operand(",", ")");
    if (!separator || !in_.status().ok())
      return Lose("Weft splits at a plain text, and not at a regular expression");
    if (std::ranges::any_of(*separator, absl::ascii_isalpha))
      whole = Apply(Op::kLowerCase, std::move(whole));
    Expr part = ApplyNamed(Op::kPart, absl::AsciiStrToLower(*separator), std::move(whole));
    part.index = static_cast<int>(index);
    return part;
  }

  Expr Predicate(std::string_view name) {
    if (name == "length") return Apply(Op::kLength, Operand("[", "]"));
    if (name == "notHardCoded") return Not(Apply(Op::kHardCoded, Operand("[", "]")));
    if (name == "callTo") return CallTo();
    if (name == "noCallTo") return Not(CallTo());
    if (name == "instanceOf") return TypeTest(Op::kInstanceOf);
    if (name == "neverTypeOf") return Not(TypeTest(Op::kWasType));
    bool whole = true;
    Expr mark = Mark(name, whole);
    after_predicate_ = &in_.Peek();
    return whole ? mark : Apply(Op::kAnd, std::move(mark), Lose(kFurtherArguments));
  }

  Expr CallTo() {
    in_.Expect("[");
    Expr test = guards::ApplyNamed(Op::kFlag, in_.Peek().spelling);
    syntax_.labels.Read(in_);
    in_.Expect("]");
    return test;
  }

  Expr TypeTest(Op op) {
    in_.Expect("[");
    Expr subject = Subject();
    in_.Expect(",");
    const std::string written = guards::ReadType(in_);
    in_.Expect("]");
    if (written.ends_with("[]") || PrimitiveDescriptor(written))
      return Lose("Weft tests for classes, and not for arrays or primitives");
    const absl::StatusOr<std::string> type = guards::ParseLangClassName(written);
    in_.Fail(type.status());
    return ApplyNamed(op, type.value_or(""), std::move(subject));
  }

  // A mark keeps one value, which is a text. `whole` becomes false if another is left out.
  Expr Mark(std::string_view name, bool& whole) {
    const TokenReader::Level level(in_);
    Expr mark = guards::ApplyNamed(Op::kMarked, name);
    in_.Expect("[");
    for (int position = 0; !in_.Sees("]") && !in_.AtEnd(); ++position) {
      const bool any = in_.Accept("_");
      Expr value = any ? Expr{} : Primary();
      if (position == 0 || (position == 1 && IsText(value))) {
        mark.operands.push_back(std::move(value));
      } else if (!any) {
        whole = false;
      }
      if (!in_.Accept(",")) break;
    }
    in_.Expect("]");
    const Op subject = mark.operands.empty() ? Op::kUnknown : mark.operands[0].op;
    if (subject == Op::kThis || subject == Op::kArgument) return mark;
    return Lose("a predicate marks its first argument, which must be a variable or this");
  }

  // Whether the promised predicate starts so many tokens ahead.
  bool IsLastPredicate(size_t ahead) const {
    if (in_.Peek(ahead + 1).spelling != "[" ||
        std::ranges::count(kBuiltIn, in_.Peek(ahead).spelling) > 0)
      return false;
    while (in_.Peek(ahead).kind != Token::Kind::kEnd && in_.Peek(ahead).spelling != "]") ++ahead;
    const std::string_view next = in_.Peek(ahead + 1).spelling;
    return next != "=>" && next != "||" && next != "&&";
  }

  std::string_view TypeOf(const Expr& value) const {
    if (value.op != Op::kArgument || value.index == kNoVariable) return "";
    return syntax_.variables[value.index].type;
  }

  bool IsText(const Expr& value) const {
    return value.op == Op::kText || value.op == Op::kPart ||
           guards::NamesType(TypeOf(value), "Ljava/lang/String;");
  }

  bool IsReal(const Expr& value) const {
    return value.Any([&](const Expr& part) {
      return TypeOf(part) == "float" || TypeOf(part) == "double" ||
             part.number != std::floor(part.number);
    });
  }

  // CrySL's literals have no type of their own: `256` and `"256"` are the same.
  Expr LiteralLike(const Expr& other, Expr literal) const {
    if (IsText(other) && literal.op == Op::kNumber && std::abs(literal.number) < 1e15)
      return guards::Text(absl::StrCat(static_cast<int64_t>(literal.number)));
    if (literal.op != Op::kText || !PrimitiveDescriptor(TypeOf(other))) return literal;
    if (literal.text == "true" || literal.text == "false")
      return guards::Bool(literal.text == "true");
    double number = 0;
    return absl::SimpleAtod(literal.text, &number) ? guards::Number(number) : literal;
  }

  Expr AsNumber(Expr value) {
    return IsText(value) ? Lose("Weft does not read a text as a number") : std::move(value);
  }

  Expr Lose(std::string_view why) {
    if (loss_.empty()) loss_ = why;
    return {};
  }

  TokenReader& in_;
  const Syntax& syntax_;
  int terms_ = 0;
  bool in_promise_ = false;
  const Token* after_predicate_ = nullptr;
  std::string loss_;
};

}  // namespace

Clause ParseClause(TokenReader& in, const Syntax& syntax) {
  return ClauseParser(in, syntax).ReadClause();
}

Promise ParsePromise(TokenReader& in, const Syntax& syntax, bool holds) {
  return ClauseParser(in, syntax).ReadPromise(holds);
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

}  // namespace weft::crysl
