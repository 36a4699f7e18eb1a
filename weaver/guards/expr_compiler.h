#ifndef WEFT_WEAVER_GUARDS_EXPR_COMPILER_H_
#define WEFT_WEAVER_GUARDS_EXPR_COMPILER_H_

#include <cstdint>
#include <optional>

#include "specs/rules/expr.h"
#include "weaver/guards/routine_frame.h"

namespace weft::guards {

// How a value lies on the stack; WeftValues.java says how each can be unknown.
enum class Form : uint8_t { kTruth, kNumber, kObject };

// The letter of a form in a signature for `RoutineFrame::Invoke`.
constexpr std::string_view LetterOf(Form form) {
  return form == Form::kTruth ? "I" : form == Form::kNumber ? "D" : "O";
}

// Writes the bytecode of expressions.
class ExprCompiler {
 public:
  explicit ExprCompiler(RoutineFrame& frame) : frame_(frame), out_(frame.out) {}

  void Push(const Expr& expr, Form form);
  // Pushes the state of an object or a link, or null. With `meet`, one may be made for an object.
  void PushState(const Expr& expr, bool meet);
  // Pushes the state that holds a `kFlag`, and then the flag's index.
  void PushFlag(const Expr& flag, bool meet);
  // The same for a `kMarked`, followed by the mark's value.
  void PushMark(const Expr& mark, bool meet);

  const Flag& FlagOf(const Expr& flag) const {
    return frame_.runtime.rules[frame_.rule].flags[flag.index];
  }
  static Form FormOf(Flag::Type type);

 private:
  // Empty for what can take any form, as a field can.
  std::optional<Form> FormOf(const Expr& expr) const;
  const RoutineFrame::Local* LocalOf(const Expr& expr) const;
  bool IsLink(const Expr& expr) const;

  void PushUnknown(Form form);
  void Convert(Form from, Form to);
  void PushLocal(const RoutineFrame::Local& local, Form form);
  void PushAnyForm(const Expr& expr, Form form);
  void PushTruth(const Expr& expr);
  void PushNumber(const Expr& expr);
  void PushObject(const Expr& expr);
  void PushAll(const Expr& expr, Form form);
  void PushArray(std::span<const Expr> elements);
  void PushMembership(const Expr& expr);

  RoutineFrame& frame_;
  classfile::Assembler& out_;
};

}  // namespace weft::guards

#endif  // WEFT_WEAVER_GUARDS_EXPR_COMPILER_H_
