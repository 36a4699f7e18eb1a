#include "specs/rules/language/type_checker.h"

#include <algorithm>
#include <array>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "specs/java_types.h"
#include "specs/rules/language/describe_expr.h"

namespace weft::guards {
namespace {

using Kind = ValueType::Kind;
using Op = Expr::Op;

constexpr std::array<std::string_view, 7> kKindNames = {
    "a value", "a boolean", "a number", "a text", "an object", "null", "a link"};

// Classes whose instances may be texts, or may stand for numbers or booleans.
constexpr std::array<std::string_view, 15> kOpenClasses = {
    "Object",  "CharSequence", "Comparable", "Serializable", "Number",
    "Boolean", "Character",    "Byte",       "Short",        "Integer",
    "Long",    "Float",        "Double",     "BigInteger",   "BigDecimal"};

std::string_view Name(Kind kind) { return kKindNames[static_cast<size_t>(kind)]; }

bool IsPrimitive(Kind kind) { return kind == Kind::kBool || kind == Kind::kNumber; }

bool AreAlike(Kind a, Kind b) {
  if (a == b || a == Kind::kAny || b == Kind::kAny) return true;
  if (IsPrimitive(a) || IsPrimitive(b)) return false;
  return a == Kind::kNull || b == Kind::kNull || (a != Kind::kText && b != Kind::kText);
}

}  // namespace

ValueType ValueType::Named(std::string_view type) {
  std::string_view simple = type;
  for (const std::string_view package : {"java.lang.", "java.io.", "java.math."}) {
    absl::ConsumePrefix(&simple, package);
  }
  Kind kind = Kind::kObject;
  if (PrimitiveDescriptor(type)) kind = type == "boolean" ? Kind::kBool : Kind::kNumber;
  if (simple == "String") kind = Kind::kText;
  if (type.empty() || std::ranges::count(kOpenClasses, simple) > 0) kind = Kind::kAny;
  return {kind, std::string(type)};
}

void TypeChecker::Expect(Kind kind, const Expr& expr) {
  const ValueType type = TypeOf(expr);
  if (type.kind != kind && type.kind != Kind::kAny) Mismatch(expr, type, Name(kind));
}

void TypeChecker::CheckEffect(const Effect& effect) {
  const Kind target =
      effect.kind == Effect::Kind::kShare ? Kind::kLink : TypeOf(effect.target).kind;
  const ValueType value = TypeOf(effect.value);
  if (!AreAlike(target, value.kind)) {
    Mismatch(effect.value, value, Name(target == Kind::kLink ? Kind::kObject : target));
  }
}

ValueType TypeChecker::TypeOfInput(const Expr& input) {
  const auto index = static_cast<size_t>(input.index);
  if (input.op != Op::kArgument || index >= call_.parameters.size()) return {};
  return ValueType::Named(call_.parameters[index].type);
}

ValueType TypeChecker::TypeOfField(const Expr&, const ValueType&) { return {}; }

ValueType TypeChecker::TypeOf(const Expr& expr) {
  const std::span<const Expr> operands = expr.operands;
  switch (expr.op) {
    case Op::kUnknown:
      return {};
    case Op::kNull:
      return {Kind::kNull};
    case Op::kNumber:
      return {Kind::kNumber};
    case Op::kText:
      return {Kind::kText};
    case Op::kBool:
    case Op::kCaught:
    case Op::kAsked:
      return {Kind::kBool};
    case Op::kThis:
    case Op::kArgument:
    case Op::kResult:
      return TypeOfInput(expr);
    case Op::kFlag:
      return TypeOfFlag(expr);
    case Op::kField:
      return TypeOfField(expr, ExpectReference(operands[0]));
    case Op::kNot:
    case Op::kAnd:
    case Op::kOr:
      return ExpectAll(Kind::kBool, expr, Kind::kBool);
    case Op::kChoose:
      Expect(Kind::kBool, operands[0]);
      return ExpectAlike(operands.subspan(1));
    case Op::kOrElse:
      return ExpectAlike(operands);
    case Op::kEqual:
    case Op::kIn:
      ExpectAlike(operands);
      return {Kind::kBool};
    case Op::kLess:
    case Op::kLessOrEqual:
      return ExpectAll(Kind::kNumber, expr, Kind::kBool);
    case Op::kAdd:
    case Op::kSubtract:
    case Op::kMultiply:
    case Op::kDivide:
    case Op::kRemainder:
      return ExpectAll(Kind::kNumber, expr, Kind::kNumber);
    case Op::kContains:
      if (TypeOf(operands[0]).java_type != "java.util.Map")
        return ExpectAll(Kind::kText, expr, Kind::kBool);
      ExpectReference(operands[1]);
      return {Kind::kBool};
    case Op::kStartsWith:
    case Op::kEndsWith:
    case Op::kMatches:
      return ExpectAll(Kind::kText, expr, Kind::kBool);
    case Op::kLowerCase:
    case Op::kUpperCase:
    case Op::kPart:
      return ExpectAll(Kind::kText, expr, Kind::kText);
    case Op::kLength:
      ExpectReference(operands[0]);
      return {Kind::kNumber};
    case Op::kAllIn:
    case Op::kAnyIn:
    case Op::kAllZero:
      ExpectArray(operands[0]);
      ExpectAlike(operands.subspan(1));
      return {Kind::kBool};
    case Op::kInstanceOf:
    case Op::kHoldsLock:
      ExpectReference(operands[0]);
      return {Kind::kBool};
    case Op::kMarked:
    case Op::kPredicate:
    case Op::kHardCoded:
    case Op::kWasType:
      for (const Expr& operand : operands) TypeOf(operand);
      return {expr.op == Op::kPredicate ? Kind::kAny : Kind::kBool};
  }
  return {};
}

ValueType TypeChecker::TypeOfFlag(const Expr& flag) {
  constexpr std::array kKinds = {Kind::kBool, Kind::kNumber, Kind::kText, Kind::kLink};
  for (const Expr& owner : flag.operands) {
    const ValueType type = TypeOf(owner);
    if (IsPrimitive(type.kind)) Mismatch(owner, type, Name(Kind::kObject));
  }
  return {kKinds[static_cast<size_t>(flags_[flag.index].type)]};
}

ValueType TypeChecker::ExpectAll(Kind operands, const Expr& expr, Kind result) {
  for (const Expr& operand : expr.operands) Expect(operands, operand);
  return {result};
}

ValueType TypeChecker::ExpectReference(const Expr& expr) {
  ValueType type = TypeOf(expr);
  if (IsPrimitive(type.kind) || type.kind == Kind::kLink) Mismatch(expr, type, Name(Kind::kObject));
  return type;
}

void TypeChecker::ExpectArray(const Expr& expr) {
  const ValueType type = TypeOf(expr);
  if (type.kind != Kind::kAny && !type.java_type.ends_with("[]")) Mismatch(expr, type, "an array");
}

ValueType TypeChecker::ExpectAlike(std::span<const Expr> values) {
  ValueType common;
  const Expr* witness = nullptr;
  for (const Expr& value : values) {
    const ValueType type = TypeOf(value);
    if (witness != nullptr && !AreAlike(common.kind, type.kind)) {
      Fail(absl::InvalidArgumentError(
          absl::StrCat(Statement(*witness, common), ", but ", Statement(value, type))));
    }
    if (type.kind != Kind::kAny && (witness == nullptr || common.kind == Kind::kNull)) {
      common = type;
      witness = &value;
    }
  }
  const bool is_open = common.kind == Kind::kNull || common.kind == Kind::kObject;
  return is_open ? ValueType{} : common;
}

void TypeChecker::Mismatch(const Expr& expr, const ValueType& type, std::string_view wanted) {
  const std::string text = DescribeExpr(expr, flags_, call_);
  std::string advice;
  if (wanted == Name(Kind::kBool)) {
    advice = absl::StrCat(text, type.kind == Kind::kNumber ? " != 0" : " != null");
  } else if (wanted == Name(Kind::kNumber) &&
             (type.kind == Kind::kText || type.java_type.ends_with("[]"))) {
    advice = absl::StrCat(text, ".length");
  }
  const bool helps = !advice.empty() && expr.op >= Op::kThis && expr.op <= Op::kField;
  Fail(absl::InvalidArgumentError(
      absl::StrCat(Statement(expr, type), ", where ", wanted, " is needed",
                   helps ? absl::StrCat("; did you mean \"", advice, "\"?") : "")));
}

std::string TypeChecker::Statement(const Expr& expr, const ValueType& type) const {
  return absl::StrCat(DescribeExpr(expr, flags_, call_), " is ", Name(type.kind),
                      type.java_type.empty() ? "" : absl::StrCat(" (", type.java_type, ")"));
}

}  // namespace weft::guards
