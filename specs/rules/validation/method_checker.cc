#include "specs/rules/validation/method_checker.h"

#include <algorithm>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "base/files/messages.h"
#include "base/status_macros.h"
#include "classfile/descriptor.h"
#include "specs/rules/language/signatures.h"
#include "specs/rules/language/type_checker.h"

namespace weft::guards {
namespace {

using Op = Expr::Op;

class MethodChecker : public TypeChecker {
 public:
  MethodChecker(const Rule& rule, const Event& event, std::string_view owner,
                std::string_view descriptor, ClassFinder find)
      : TypeChecker(rule.flags, event.call),
        rule_(rule),
        event_(event),
        owner_(owner),
        descriptor_(descriptor),
        find_(find) {}

  absl::Status Run() {
    if (event_.creates && event_.call.name != kConstructor && !classfile::IsReference(Result())) {
      Refuse(
          absl::StrCat(DescribeCall(event_.call), " returns no object, so it cannot create one"));
    }
    if (event_.when) Expect(ValueType::Kind::kBool, *event_.when);
    WEFT_RETURN_IF_ERROR(At(event_.origin, status()));
    for (const auto* checks : {&event_.checks, &event_.ensures}) {
      for (const Check& check : *checks) {
        Expect(ValueType::Kind::kBool, check.condition);
        CheckClassNames(check.condition);
        if (check.condition.op == Op::kPredicate) CheckOperands(check.condition);
        WEFT_RETURN_IF_ERROR(Located(check.origin));
      }
    }
    for (const auto* effects : {&event_.before, &event_.then, &event_.otherwise}) {
      for (const Effect& effect : *effects) {
        CheckEffect(effect);
        CheckClassNames(effect.value);
        WEFT_RETURN_IF_ERROR(Located(effect.origin));
      }
    }
    return absl::OkStatus();
  }

 private:
  ValueType TypeOfInput(const Expr& input) override {
    if (input.op == Op::kArgument) {
      return ValueType::Named(
          classfile::JavaType(classfile::ParameterTypes(descriptor_)[input.index]));
    }
    if (input.op == Op::kThis || event_.call.name == kConstructor) {
      return ValueType::Named(classfile::JavaName(owner_));
    }
    if (Result() != "V") return ValueType::Named(classfile::JavaType(Result()));
    Refuse(absl::StrCat(DescribeCall(event_.call), " is void, so it has no result"));
    return {};
  }

  ValueType TypeOfField(const Expr& field, const ValueType& owner) override {
    if (owner.java_type.empty()) return {};
    const bool is_array = owner.java_type.ends_with("[]");
    const std::string class_name = absl::StrReplaceAll(owner.java_type, {{".", "/"}});
    const Ancestry ancestry = is_array ? Ancestry{} : Ancestry::Of(class_name, find_);
    std::vector<std::string_view> names;
    for (const Ancestry::Member& member : ancestry.fields) {
      if (member.name == field.text)
        return ValueType::Named(classfile::JavaType(member.descriptor));
      names.push_back(member.name);
    }
    if (field.index == 1 || !ancestry.complete) return {};
    if (names.empty()) {
      Refuse(absl::StrCat(owner.java_type,
                          " has no fields; for one that only some subtypes have, write ?.",
                          field.text));
    } else {
      Fail(At(owner.java_type, UnknownWordError("field", field.text, names)));
    }
    return {};
  }

  void CheckOperands(const Expr& predicate) {
    const auto types = classfile::ParameterTypes(rule_.predicates[predicate.index].descriptor);
    for (size_t i = 0; i < types.size(); ++i) {
      const ValueType::Kind kind = ValueType::Named(classfile::JavaType(types[i])).kind;
      if (kind != ValueType::Kind::kAny) Expect(kind, predicate.operands[i]);
    }
  }

  // A class without a package is taken to be in `java.lang`, which is wrong of `IOException`.
  void CheckClassNames(const Expr& expr) {
    for (const Expr& operand : expr.operands) CheckClassNames(operand);
    if (expr.op != Op::kCaught && expr.op != Op::kInstanceOf) return;
    const std::string_view package = std::string_view(expr.text).substr(0, expr.text.rfind('/'));
    if (package == "java/lang" && find_(expr.text) == nullptr &&
        find_("java/lang/Throwable") != nullptr) {
      Refuse(absl::StrCat("java.lang has no class ", SimpleName(expr.text),
                          "; write its package, as in java.io.IOException"));
    }
  }

  std::string_view Result() const { return classfile::ShapeOf(descriptor_).result; }
  void Refuse(std::string_view cause) { Fail(absl::InvalidArgumentError(cause)); }
  absl::Status Located(const std::string& origin) const {
    return At(origin.empty() ? event_.origin : origin, status());
  }

  const Rule& rule_;
  const Event& event_;
  std::string_view owner_;
  std::string_view descriptor_;
  ClassFinder find_;
};

}  // namespace

absl::Status CheckAgainstMethod(const Rule& rule, const Event& event, std::string_view owner,
                                std::string_view descriptor, ClassFinder find) {
  return MethodChecker(rule, event, owner, descriptor, find).Run();
}

}  // namespace weft::guards
