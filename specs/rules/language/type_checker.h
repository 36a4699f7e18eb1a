#ifndef WEFT_SPECS_RULES_LANGUAGE_TYPE_CHECKER_H_
#define WEFT_SPECS_RULES_LANGUAGE_TYPE_CHECKER_H_

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "specs/rules/rule.h"

namespace weft::guards {

struct ValueType {
  // `kAny` passes for all: it is not known yet, or it is a class such as `Object` or `Integer`.
  enum class Kind : uint8_t { kAny, kBool, kNumber, kText, kObject, kNull, kLink };

  // `type` is as Java writes it, with or without its package.
  static ValueType Named(std::string_view type);

  Kind kind = Kind::kAny;
  std::string java_type;  // Empty if it has none, or none is known.
};

// Finds type mix-ups in the expressions of one event. By itself it knows what the spec says: the
// types of flags, and of parameters that the call pattern spells out. It keeps the first error.
class TypeChecker {
 public:
  TypeChecker(std::span<const Flag> flags, const CallPattern& call) : flags_(flags), call_(call) {}
  virtual ~TypeChecker() = default;

  void Expect(ValueType::Kind kind, const Expr& expr);
  void CheckEffect(const Effect& effect);

  const absl::Status& status() const { return status_; }

 protected:
  // The type of a `kThis`, `kArgument` or `kResult`.
  virtual ValueType TypeOfInput(const Expr& input);
  // The type of a `kField` whose operand is an `owner`.
  virtual ValueType TypeOfField(const Expr& field, const ValueType& owner);

  void Fail(const absl::Status& status) { status_.Update(status); }

 private:
  ValueType TypeOf(const Expr& expr);
  ValueType TypeOfFlag(const Expr& flag);
  ValueType ExpectAll(ValueType::Kind operands, const Expr& expr, ValueType::Kind result);
  // A text or another object, which a link is not.
  ValueType ExpectReference(const Expr& expr);
  void ExpectArray(const Expr& expr);
  // The type of values that must be comparable with each other.
  ValueType ExpectAlike(std::span<const Expr> values);
  void Mismatch(const Expr& expr, const ValueType& type, std::string_view wanted);
  std::string Statement(const Expr& expr, const ValueType& type) const;

  std::span<const Flag> flags_;
  const CallPattern& call_;
  absl::Status status_;
};

}  // namespace weft::guards

#endif  // WEFT_SPECS_RULES_LANGUAGE_TYPE_CHECKER_H_
