#ifndef WEFT_ANALYSIS_GUARDS_CALL_FACTS_H_
#define WEFT_ANALYSIS_GUARDS_CALL_FACTS_H_

#include <cstdint>
#include <vector>

#include "analysis/guards/hierarchy.h"
#include "classfile/class_file.h"
#include "classfile/code.h"
#include "specs/rules/expr.h"

namespace weft::guards {

// Evaluates the expressions that the calling method decides: `kCaught` and `kAsked`.
class CallFacts {
 public:
  CallFacts(const classfile::ClassFile& file, const classfile::Member& method,
            const classfile::Code& code, Hierarchy& hierarchy)
      : file_(file), method_(method), code_(code), hierarchy_(hierarchy) {}

  static bool Decides(const Expr& expr) {
    return expr.op == Expr::Op::kCaught || expr.op == Expr::Op::kAsked;
  }

  // `call` is an instruction's position.
  bool Holds(const Expr& fact, size_t call) {
    if (fact.op == Expr::Op::kCaught && fact.index == 2) return IsHandled(fact.text, call);
    if (fact.op == Expr::Op::kCaught)
      return fact.index == 1 ? IsExpected(fact.text, call) : IsCaught(fact.text, call);
    return fact.index == 1 ? WasJustAsked(fact, call) : WasAsked(fact, call);
  }

 private:
  bool IsCaught(std::string_view exception, size_t call) const;
  bool IsExpected(std::string_view exception, size_t call) const;
  bool IsHandled(std::string_view exception, size_t call) const;
  bool WasAsked(const Expr& fact, size_t call);
  bool WasJustAsked(const Expr& fact, size_t call);
  // Whether the instruction at `index` is such a question, to the receiver of `call`.
  bool Asks(const Expr& fact, size_t index, size_t call);
  std::optional<size_t> OnlyPredecessor(size_t index) const;

  const classfile::ClassFile& file_;
  const classfile::Member& method_;
  const classfile::Code& code_;
  Hierarchy& hierarchy_;
  // By instruction, the variable, field or getter that a call's receiver comes from; or 0.
  std::vector<uint32_t> receivers_;
};

}  // namespace weft::guards

#endif  // WEFT_ANALYSIS_GUARDS_CALL_FACTS_H_
