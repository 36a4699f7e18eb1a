#ifndef WEFT_SPECS_RULES_EXPR_H_
#define WEFT_SPECS_RULES_EXPR_H_

#include <cstdint>
#include <string>
#include <vector>

namespace weft::guards {

// An expression over one call. Any value may be unknown, and logic is Kleene's: `false && unknown`
// is false. Only a check that is false is a violation. Evaluation never throws, and but for
// `kPredicate` it runs none of the program's code.
struct Expr {
  enum class Op : uint8_t {
    kUnknown,
    kNull,
    kBool,    // `number` is 0 or 1.
    kNumber,  // `number`. Integers, chars and reals are all numbers.
    kText,    // `text`, in UTF-8.

    kThis,      // The receiver. After a constructor, the new object; before it, unknown.
    kArgument,  // `index`, from 0.
    kResult,    // Only after the call. After a constructor, the new object.
    // Flag `index` of the rule: the subject's, or that of the operand, which is an object or a
    // link.
    kFlag,
    // Field `text` of the operand. If `index` is 1, the class need not have it. Unknown of null.
    kField,

    kNot,
    kAnd,
    kOr,
    kChoose,  // `a ? b : c`
    kOrElse,  // `a ?? b`: `b` where `a` is unknown because nothing has set it.

    kEqual,  // Texts by content, other objects by identity. The rest follow from `kNot` and order.
    kLess,
    kLessOrEqual,
    kIn,  // The first operand equals one of the others. If `index` is 1, letter case is ignored.
    kAdd,
    kSubtract,
    kMultiply,
    kDivide,  // If `index` is 1, rounded toward zero. Unknown of a divisor of 0.
    kRemainder,

    // Tests of a text, the first operand, are false of null.
    kStartsWith,
    kEndsWith,
    kContains,
    kMatches,  // The whole text against the glob `text`, with `*` and `?`, ignoring case.
    kLowerCase,
    kUpperCase,
    kPart,  // Piece `index` of the operand split at each `text`; empty if it is missing.

    kLength,  // Of an array, a string or one of the JDK's plain collections.
    // Over the array in the first operand, with the rest as for `kIn`.
    kAllIn,
    kAnyIn,
    kAllZero,     // A primitive array that is not empty and holds only zeros.
    kInstanceOf,  // `text` is a class, as `a/B$C`.
    kHoldsLock,   // The calling thread holds the operand's monitor.

    // The object in the first operand bears the mark `text`, with the second as its value if there
    // is one, in any letter case. A mark made without a value has every value. A missing mark is
    // false on an array and on an object that a rule made or marked; otherwise it is unknown.
    kMarked,

    // A static method of a Java spec class, `Rule::predicates[index]`, called with the operands.
    kPredicate,

    // The calling method decides these two, before it runs.
    // It catches the exception `text` around the call, or declares it. If `index` is 1, it has a
    // handler for it that is no catch-all; if 2, any handler for it.
    kCaught,
    // Earlier, it calls a method named by a `kText` operand on the receiver, or on the map of which
    // the receiver is a view. If `index` is 1, that is the last thing it does before this call.
    kAsked,

    // Only static analysis knows these two.
    kHardCoded,  // The operand's contents are constants of the program.
    kWasType,    // The operand was derived from a value of class `text`.
  };

  bool operator==(const Expr&) const = default;

  // Whether `test` holds of this or of an expression within it.
  template <typename Test>
  bool Any(const Test& test) const {
    if (test(*this)) return true;
    for (const Expr& operand : operands) {
      if (operand.Any(test)) return true;
    }
    return false;
  }
  bool NeedsStaticAnalysis() const {
    return Any([](const Expr& e) { return e.op == Op::kHardCoded || e.op == Op::kWasType; });
  }

  Op op = Op::kUnknown;
  std::vector<Expr> operands;
  int index = 0;
  double number = 0;
  std::string text;
};

}  // namespace weft::guards

#endif  // WEFT_SPECS_RULES_EXPR_H_
