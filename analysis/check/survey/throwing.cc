#include "analysis/check/survey/throwing.h"

namespace weft::check {

bool MayThrow(const Survey& survey, Place call, int depth) {
  const Callee* callee = survey.CalleeAt(call);
  if (callee == nullptr || survey.code.At(call).opcode == classfile::kInvokedynamic) return false;
  const classfile::MemberRef& ref = callee->ref;
  const Model& model = callee->model();
  if (model.Has(Does::kCannotFail) || IsOfKind(ClassKind::kLogger, ref.owner)) return false;
  if (callee->declared == kNone) {
    return callee->home == Callee::Home::kMissing || !JdkThrows(ref.owner, ref.name).empty() ||
           model.Has(Does::kCalls, kReceiver) || ref.owner.starts_with("java/util/function/") ||
           (model.Has(Does::kFetches) && ref.descriptor.starts_with("(I)")) ||
           (ref.name.starts_with("parse") && GuessOf(ref).Has(Does::kRejects));
  }
  const MethodInfo& method = survey.code[callee->declared];
  if (!method.code || !method.throws.empty() || (method.has_throw && method.code->handlers.empty()))
    return true;
  bool throws = false;
  if (depth > 0 && method.code->handlers.empty()) {
    survey.ForEachCall(callee->declared, [&](Place inner, const Callee&) {
      throws = throws || MayThrow(survey, inner, depth - 1);
    });
  }
  return throws;
}

}  // namespace weft::check
