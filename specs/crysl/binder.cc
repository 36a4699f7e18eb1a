#include "specs/crysl/binder.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "specs/rules/build_expr.h"

namespace weft::crysl {
namespace {

using guards::Expr;
using guards::Flag;
using Op = Expr::Op;

std::optional<Flag::Type> FlagTypeOf(std::string_view type) {
  if (guards::NamesType(type, "Ljava/lang/String;")) return Flag::Type::kText;
  if (type == "boolean") return Flag::Type::kBool;
  for (const std::string_view whole : {"byte", "short", "char", "int", "long"}) {
    if (type == whole) return Flag::Type::kNumber;
  }
  return std::nullopt;
}

}  // namespace

std::set<int> Binder::VariablesOf(const Expr& expr) {
  std::set<int> variables;
  expr.Any([&](const Expr& part) {
    if (part.op == Op::kArgument) variables.insert(part.index);
    return false;
  });
  return variables;
}

bool Binder::Binds(int event, int variable) const {
  if (event == kAtEnd) return false;
  const Call& call = syntax_.events[event];
  return call.result == variable || std::ranges::count(call.arguments, variable) > 0;
}

bool Binder::BindsAll(int event, const std::set<int>& variables) const {
  return std::ranges::all_of(variables, [&](int variable) { return Binds(event, variable); });
}

bool Binder::IsCallTo(const Expr& call_to, int event) const {
  return std::ranges::count(syntax_.labels.ItemsOf(call_to.text), event) > 0;
}

bool Binder::Concerns(const Expr& expr, Moment moment) const {
  return expr.Any([&](const Expr& part) {
    if (part.op == Op::kFlag) return moment.event == kAtEnd || IsCallTo(part, moment.event);
    if (part.op == Op::kThis) return moment.event != kAtEnd && !moment.creates;
    return part.op == Op::kArgument && Binds(moment.event, part.index);
  });
}

Expr Binder::Keep(const Expr& source, Flag flag) {
  const auto found = std::ranges::find(kept_, source, &Kept::source);
  if (found != kept_.end()) return guards::OwnFlag(found->flag);
  kept_.push_back({source, static_cast<int>(flags_.size())});
  flags_.push_back(std::move(flag));
  return guards::OwnFlag(kept_.back().flag);
}

// That a call has happened is known at once, and that it has not only at the end.
Expr Binder::BindCallTo(const Expr& call_to, Moment moment) {
  if (IsCallTo(call_to, moment.event)) return guards::Bool(true);
  if (moment.creates) return moment.promises ? guards::Bool(false) : Expr{};
  Expr called = Keep(call_to, {absl::StrCat("callTo[", call_to.text, "]"), Flag::Type::kBool,
                               guards::Bool(false)});
  if (moment.promises) return called;
  const bool only_first = std::ranges::all_of(syntax_.labels.ItemsOf(call_to.text), [&](int event) {
    return syntax_.events[event].pattern.name == guards::kConstructor;
  });
  if (moment.event == kAtEnd) return Apply(Op::kAnd, std::move(called), Expr{});
  return only_first ? Apply(Op::kOrElse, std::move(called), guards::Bool(false))
                    : Apply(Op::kOr, std::move(called), Expr{});
}

Expr Binder::BindVariable(int variable, Moment moment) {
  if (Binds(moment.event, variable)) {
    const std::vector<int>& arguments = syntax_.events[moment.event].arguments;
    const auto found = std::ranges::find(arguments, variable);
    if (found == arguments.end()) return {Op::kResult};
    return guards::Argument(static_cast<int>(found - arguments.begin()));
  }
  const auto& [name, java_type] = syntax_.variables[variable];
  const std::optional<Flag::Type> type = FlagTypeOf(java_type);
  return type && !moment.creates ? Keep(guards::Argument(variable), {name, *type}) : Expr{};
}

Expr Binder::BindValue(const Expr& expr, Moment moment) {
  if (expr.op == Op::kArgument) return BindVariable(expr.index, moment);
  if (expr.op == Op::kFlag) return BindCallTo(expr, moment);
  if (expr.op == Op::kThis && moment.event == kAtEnd) return {};
  if (expr.op == Op::kThis) return {moment.creates ? Op::kResult : Op::kThis};
  if (expr.op == Op::kLength && !moment.creates && !BindsAll(moment.event, VariablesOf(expr))) {
    const std::string& name = syntax_.variables[expr.operands[0].index].name;
    return Keep(expr, {absl::StrCat("length[", name, "]"), Flag::Type::kNumber});
  }
  Expr bound{.op = expr.op, .index = expr.index, .number = expr.number, .text = expr.text};
  for (const Expr& operand : expr.operands) {
    bound.operands.push_back(BindValue(operand, moment));
    const bool is_mark_value = expr.op == Op::kMarked && bound.operands.size() > 1;
    if (bound.operands.back().op == Op::kUnknown && !is_mark_value) return {};
  }
  return bound;
}

Expr Binder::Bind(const Expr& expr, Moment moment) {
  if (expr.op == Op::kNot || expr.op == Op::kAnd || expr.op == Op::kOr) {
    Expr bound{expr.op};
    for (const Expr& operand : expr.operands) bound.operands.push_back(Bind(operand, moment));
    return bound;
  }
  const std::set<int> variables = VariablesOf(expr);
  if (BindsAll(moment.event, variables)) return BindValue(expr, moment);
  if (expr.op == Op::kAllIn || expr.op == Op::kInstanceOf) {
    return moment.creates ? Expr{} : Keep(expr, {syntax_.variables[*variables.begin()].name});
  }
  // These are about the very object, and a flag holds a copy.
  const bool of_object = expr.op == Op::kMarked || expr.NeedsStaticAnalysis();
  if (of_object && !BindsAll(moment.event, VariablesOf(expr.operands[0]))) {
    const bool is_test =
        expr.op == Op::kMarked || expr.op == Op::kHardCoded || expr.op == Op::kWasType;
    if (!is_test || !moment.promises || moment.creates) return {};
    // The call that stores the outcome needs the mark's value.
    if (expr.operands.size() > 1) BindValue(expr.operands[1], moment);
    return Keep(expr, {syntax_.variables[expr.operands[0].index].name});
  }
  // An offset belongs to the array of its own call.
  for (int event = 0; !of_object && variables.size() > 1 && event < std::ssize(syntax_.events);
       ++event) {
    if (BindsAll(event, variables)) return {};
  }
  return BindValue(expr, moment);
}

std::vector<guards::Effect> Binder::Stores(Moment moment, const Expr& sound) {
  std::vector<guards::Effect> effects;
  for (const Kept& kept : std::vector(kept_)) {
    const bool is_call = kept.source.op == Op::kFlag;
    const Expr& about = kept.source.op == Op::kMarked ? kept.source.operands[0] : kept.source;
    if (is_call ? !IsCallTo(kept.source, moment.event)
                : !BindsAll(moment.event, VariablesOf(about)))
      continue;
    Expr value = BindValue(kept.source, moment);
    if (!is_call && sound != guards::Bool(true)) {
      value = Apply(Op::kChoose, Apply(Op::kOrElse, sound, guards::Bool(true)), std::move(value),
                    Expr{});
    }
    effects.push_back({.target = guards::OwnFlag(kept.flag), .value = std::move(value)});
  }
  return effects;
}

bool Binder::CanBe(const Expr& condition, bool outcome) {
  const auto can_be = [&](const Expr& operand) { return CanBe(operand, outcome); };
  switch (condition.op) {
    case Op::kUnknown:
      return false;
    case Op::kBool:
      return (condition.number != 0) == outcome;
    case Op::kNot:
      return CanBe(condition.operands[0], !outcome);
    case Op::kAnd:
    case Op::kOr:
      return (condition.op == Op::kAnd) == outcome
                 ? std::ranges::all_of(condition.operands, can_be)
                 : std::ranges::any_of(condition.operands, can_be);
    default:
      return true;
  }
}

}  // namespace weft::crysl
