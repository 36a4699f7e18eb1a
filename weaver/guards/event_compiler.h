#ifndef WEFT_WEAVER_GUARDS_EVENT_COMPILER_H_
#define WEFT_WEAVER_GUARDS_EVENT_COMPILER_H_

#include <span>

#include "weaver/guards/expr_compiler.h"
#include "weaver/guards/routine_frame.h"

namespace weft::guards {

// Writes the bodies of a routine's methods. None leaves anything on the stack.
class EventCompiler {
 public:
  explicit EventCompiler(RoutineFrame& frame) : frame_(frame), out_(frame.out), exprs_(frame) {}

  void WriteBefore();
  void WriteAfter();

 private:
  void IfApplies(const Match& match, absl::FunctionRef<void()> body);
  void FindSubject(const Event& event, bool changes);
  void Create(const Event& event);
  void WriteChecks(const std::vector<Check>& checks, bool precede_call);
  void WriteEffects(const std::vector<Effect>& effects, bool known);
  void WriteSet(const Expr& target, const Expr& value);
  void WriteOutcome(const Event& event);
  const Rule& rule() const { return frame_.runtime.rules[frame_.rule]; }

  RoutineFrame& frame_;
  classfile::Assembler& out_;
  ExprCompiler exprs_;
};

// The first flag that `condition` reads, which a breach of it is blamed on; or null.
const Expr* FirstFlag(const Expr& condition);

}  // namespace weft::guards

#endif  // WEFT_WEAVER_GUARDS_EVENT_COMPILER_H_
