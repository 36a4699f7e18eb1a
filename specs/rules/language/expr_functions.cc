#include "specs/rules/language/expr_functions.h"

#include <algorithm>
#include <array>
#include <utility>

#include "absl/strings/str_cat.h"
#include "base/files/messages.h"
#include "base/status_macros.h"
#include "specs/rules/build_expr.h"
#include "specs/rules/language/type_checker.h"

namespace weft::guards {
namespace {

using Op = Expr::Op;

struct Method {
  std::string_view name;
  Op op;
  size_t arity;
};

constexpr std::array<Method, 12> kMethods = {{
    {"startsWith", Op::kStartsWith, 1},
    {"endsWith", Op::kEndsWith, 1},
    {"contains", Op::kContains, 1},
    {"equals", Op::kEqual, 1},
    {"equalsIgnoreCase", Op::kIn, 1},
    {"toLowerCase", Op::kLowerCase, 0},
    {"toUpperCase", Op::kUpperCase, 0},
    {"part", Op::kPart, 2},
    {"like", Op::kMatches, 1},
    {"length", Op::kLength, 0},
    {"size", Op::kLength, 0},
    {"isEmpty", Op::kLength, 0},
}};

absl::Status WrongCount(std::string_view name, size_t arity) {
  constexpr std::array<std::string_view, 3> kCounts = {"no argument", "one argument",
                                                       "two arguments"};
  return absl::InvalidArgumentError(absl::StrCat(name, " takes ", kCounts[arity]));
}

// Unlike `==`, `equals` is of texts alone, and false of null.
absl::StatusOr<Expr> TextEquality(Expr test, const ExprNames& names) {
  TypeChecker checker(names.flags, names.call);
  for (const Expr& operand : test.operands) checker.Expect(ValueType::Kind::kText, operand);
  WEFT_RETURN_IF_ERROR(checker.status());
  test.index = test.op == Op::kIn ? 1 : 0;
  if (test.operands[0].op == Op::kText || test.operands[1].op == Op::kText) return test;
  // The receiver is written twice, so nested tests would double at each level.
  if (Uses(test.operands[0], Op::kAnd)) {
    return absl::InvalidArgumentError("what stands before equals is too complex; use ==");
  }
  Expr is_there = Compare(test.operands[0], "!=", Apply(Op::kNull));
  return Apply(Op::kAnd, std::move(is_there), std::move(test));
}

absl::StatusOr<Expr> Part(Expr text, const Expr& separator, const Expr& index) {
  constexpr double kLastPart = 255;
  if (separator.op != Op::kText || separator.text.size() != 1 || index.op != Op::kNumber ||
      index.number < 0 || index.number > kLastPart ||
      index.number != static_cast<int>(index.number)) {
    return absl::InvalidArgumentError(
        "part takes one character and a number from 0 to 255, as in part('/', 1)");
  }
  Expr part = ApplyNamed(Op::kPart, separator.text, std::move(text));
  part.index = static_cast<int>(index.number);
  return part;
}

}  // namespace

absl::StatusOr<Expr> CallMethod(Expr receiver, std::string_view name, std::vector<Expr> arguments,
                                const ExprNames& names) {
  const auto method = std::ranges::find(kMethods, name, &Method::name);
  if (method == kMethods.end()) {
    std::vector<std::string_view> known(kMethods.size());
    std::ranges::transform(kMethods, known.begin(), &Method::name);
    return At("expressions never call the program's code", UnknownWordError("method", name, known));
  }
  if (arguments.size() != method->arity) return WrongCount(name, method->arity);
  if (method->op == Op::kPart) return Part(std::move(receiver), arguments[0], arguments[1]);
  if (method->op == Op::kMatches) {
    if (arguments[0].op != Op::kText) {
      return absl::InvalidArgumentError("like takes a glob in quotes, as in like('AES/*')");
    }
    return ApplyNamed(Op::kMatches, arguments[0].text, std::move(receiver));
  }
  arguments.insert(arguments.begin(), std::move(receiver));
  Expr call{.op = method->op, .operands = std::move(arguments)};
  if (name.starts_with("equals")) return TextEquality(std::move(call), names);
  return name == "isEmpty" ? Compare(std::move(call), "==", Number(0)) : call;
}

absl::StatusOr<Expr> CallFunction(std::string_view name, std::vector<Expr> arguments) {
  Expr call{.operands = std::move(arguments)};
  if (name == "asked" || name == "justAsked") {
    const auto is_text = [](const Expr& operand) { return operand.op == Op::kText; };
    if (call.operands.empty() || !std::ranges::all_of(call.operands, is_text)) {
      return absl::InvalidArgumentError(
          absl::StrCat(name, " takes names in quotes, as in ", name, "('size')"));
    }
    call.index = name == "asked" ? 0 : 1;
    call.op = Op::kAsked;
    return call;
  }
  if (name == "holdsLock") call.op = Op::kHoldsLock;
  if (name == "allZero") call.op = Op::kAllZero;
  if (name == "hardCoded") call.op = Op::kHardCoded;
  if (call.op == Op::kUnknown) {
    return UnknownWordError("function", name,
                            {"holdsLock", "allZero", "allIn", "anyIn", "caught", "expected",
                             "asked", "justAsked", "hardCoded", "cameFrom"});
  }
  if (call.operands.size() != 1) return WrongCount(name, 1);
  return call;
}

}  // namespace weft::guards
