#include "weaver/guards/expr_compiler.h"

#include <algorithm>
#include <limits>

#include "absl/strings/str_cat.h"
#include "classfile/descriptor.h"

namespace weft::guards {
namespace {

using Op = Expr::Op;
using classfile::kDup;
using classfile::ToModifiedUtf8;

constexpr int kMaybe = 2;

std::string_view TypeOf(Form form) { return form == Form::kObject ? kObjectType : LetterOf(form); }

Form FormOfType(std::string_view descriptor) {
  if (classfile::IsReference(descriptor)) return Form::kObject;
  return descriptor == "Z" ? Form::kTruth : Form::kNumber;
}

std::string_view BoxOf(std::string_view primitive) {
  constexpr std::array<std::string_view, 8> kBoxes = {
      "java/lang/Boolean", "java/lang/Byte", "java/lang/Character", "java/lang/Short",
      "java/lang/Integer", "java/lang/Long", "java/lang/Float",     "java/lang/Double"};
  return kBoxes[std::string_view("ZBCSIJFD").find(primitive)];
}

// Marks are numbered in the order in which the rules first mention them.
int IndexOfMark(std::span<const Rule> rules, std::string_view name) {
  std::vector<std::string_view> names;
  const auto note = [&](const Expr& expr) {
    if (expr.op == Op::kMarked && std::ranges::count(names, expr.text) == 0)
      names.push_back(expr.text);
    return false;
  };
  for (const Rule& rule : rules) {
    for (const Event& event : rule.events) {
      for (const bool after : {false, true}) {
        ForEachExpr(event, after, [&](const Expr& expr) { expr.Any(note); });
      }
      if (const auto found = std::ranges::find(names, name); found != names.end()) {
        return static_cast<int>(found - names.begin());
      }
    }
  }
  return static_cast<int>(names.size());
}

}  // namespace

Form ExprCompiler::FormOf(Flag::Type type) {
  if (type == Flag::Type::kBool) return Form::kTruth;
  return type == Flag::Type::kNumber ? Form::kNumber : Form::kObject;
}

const RoutineFrame::Local* ExprCompiler::LocalOf(const Expr& expr) const {
  if (expr.op == Op::kArgument) {
    return expr.index < std::ssize(frame_.arguments) ? &frame_.arguments[expr.index] : nullptr;
  }
  const GuardedCall& call = frame_.routine.call;
  if (expr.op == Op::kThis && call.kind == Call::Kind::kStatic) return nullptr;
  const auto& local = expr.op == Op::kThis || call.constructs() ? frame_.receiver : frame_.result;
  return local ? &*local : nullptr;
}

bool ExprCompiler::IsLink(const Expr& expr) const {
  return expr.op == Op::kFlag && FlagOf(expr).type == Flag::Type::kLink;
}

std::optional<Form> ExprCompiler::FormOf(const Expr& expr) const {
  switch (expr.op) {
    case Op::kUnknown:
    case Op::kField:
    case Op::kHardCoded:
    case Op::kWasType:
      return std::nullopt;
    case Op::kThis:
    case Op::kArgument:
    case Op::kResult: {
      const RoutineFrame::Local* local = LocalOf(expr);
      return local == nullptr ? std::nullopt : std::optional(FormOfType(local->type));
    }
    case Op::kFlag:
      return FormOf(FlagOf(expr).type);
    case Op::kChoose:
    case Op::kOrElse: {
      const std::optional<Form> last = FormOf(expr.operands.back());
      return last ? last : FormOf(expr.operands[expr.operands.size() - 2]);
    }
    case Op::kNumber:
    case Op::kAdd:
    case Op::kSubtract:
    case Op::kMultiply:
    case Op::kDivide:
    case Op::kRemainder:
    case Op::kLength:
      return Form::kNumber;
    case Op::kNull:
    case Op::kText:
    case Op::kLowerCase:
    case Op::kUpperCase:
    case Op::kPart:
      return Form::kObject;
    default:
      return Form::kTruth;
  }
}

void ExprCompiler::PushUnknown(Form form) {
  if (form == Form::kTruth) out_.PushInt(kMaybe);
  if (form == Form::kNumber) out_.PushDouble(std::numeric_limits<double>::quiet_NaN());
  if (form == Form::kObject) frame_.Invoke(kValues, "unknown", "()O");
}

void ExprCompiler::Convert(Form from, Form to) {
  if (from == to) return;
  if (from != Form::kObject)
    frame_.Invoke(kValues, "toObject", absl::StrCat("(", LetterOf(from), ")O"));
  if (to == Form::kTruth) frame_.Invoke(kValues, "toTruth", "(O)I");
  if (to == Form::kNumber) frame_.Invoke(kValues, "toNumber", "(O)D");
}

void ExprCompiler::PushLocal(const RoutineFrame::Local& local, Form form) {
  frame_.Load(local);
  const Form own = FormOfType(local.type);
  if (own != Form::kObject && form == Form::kObject) {
    const std::string_view box = BoxOf(local.type);
    out_.Invoke(classfile::kInvokestatic,
                {box, "valueOf", absl::StrCat("(", local.type, ")L", box, ";")});
    return;
  }
  if (own == Form::kNumber && local.type != "D") {
    out_.Op(local.type == "J"   ? classfile::kL2d
            : local.type == "F" ? classfile::kF2d
                                : classfile::kI2d);
  }
  Convert(own, form);
}

void ExprCompiler::Push(const Expr& expr, Form form) {
  const std::optional<Form> own = FormOf(expr);
  const bool is_local = expr.op == Op::kThis || expr.op == Op::kArgument || expr.op == Op::kResult;
  if (!own || expr.op == Op::kChoose || expr.op == Op::kOrElse) return PushAnyForm(expr, form);
  if (is_local) return PushLocal(*LocalOf(expr), form);
  if (*own == Form::kTruth) PushTruth(expr);
  if (*own == Form::kNumber) PushNumber(expr);
  if (*own == Form::kObject) PushObject(expr);
  Convert(*own, form);
}

void ExprCompiler::PushAnyForm(const Expr& expr, Form form) {
  if (expr.op == Op::kField) {
    Push(expr.operands[0], Form::kObject);
    frame_.Ask({Question::Kind::kField, {ToModifiedUtf8(expr.text)}});
    frame_.Invoke(kFields,
                  form == Form::kTruth    ? "truth"
                  : form == Form::kNumber ? "number"
                                          : "object",
                  absl::StrCat("(OI)", LetterOf(form)));
  } else if (expr.op == Op::kOrElse) {
    Push(expr.operands[0], form);
    const RoutineFrame::Local first = frame_.Keep(TypeOf(form));
    frame_.Load(first);
    frame_.Invoke(kValues, "isKnown", absl::StrCat("(", LetterOf(form), ")I"));
    out_.Unless(
        classfile::kIfeq, [&] { frame_.Load(first); }, [&] { Push(expr.operands[1], form); });
  } else if (expr.op == Op::kChoose) {
    Push(expr.operands[0], Form::kTruth);
    const RoutineFrame::Local condition = frame_.Keep("I");
    const auto choose = [&] {
      frame_.Load(condition);
      out_.Unless(
          classfile::kIfeq, [&] { Push(expr.operands[1], form); },
          [&] { Push(expr.operands[2], form); });
    };
    frame_.Load(condition);
    out_.PushInt(kMaybe).Unless(classfile::kIfIcmpeq, choose, [&] { PushUnknown(form); });
  } else {
    PushUnknown(form);
  }
}

void ExprCompiler::PushAll(const Expr& expr, Form form) {
  for (const Expr& operand : expr.operands) Push(operand, form);
}

void ExprCompiler::PushArray(std::span<const Expr> elements) {
  out_.PushInt(static_cast<int32_t>(elements.size()))
      .WithClass(classfile::kAnewarray, "java/lang/Object");
  for (int32_t i = 0; i < std::ssize(elements); ++i) {
    out_.Op(kDup).PushInt(i);
    Push(elements[i], Form::kObject);
    out_.Op(classfile::kAastore);
  }
}

// Equality is membership of a list of one.
void ExprCompiler::PushMembership(const Expr& expr) {
  Form form = Form::kObject;
  for (const Expr& operand : expr.operands) form = std::min(form, FormOf(operand).value_or(form));
  const bool of_links =
      std::ranges::any_of(expr.operands, [&](const Expr& e) { return IsLink(e); });
  const auto push = [&](const Expr& operand) {
    of_links ? PushState(operand, false) : Push(operand, form);
  };
  const bool any_case = expr.op == Op::kIn && expr.index == 1 && form == Form::kObject;
  push(expr.operands[0]);
  const RoutineFrame::Local value = frame_.Keep(TypeOf(form));
  out_.PushInt(0);
  for (const Expr& choice : std::span(expr.operands).subspan(1)) {
    frame_.Load(value);
    push(choice);
    frame_.Invoke(kValues, any_case ? "equalInAnyCase" : "equal",
                  absl::StrCat("(", LetterOf(form), LetterOf(form), ")I"));
    frame_.Invoke(kValues, "or", "(II)I");
  }
}

void ExprCompiler::PushTruth(const Expr& expr) {
  const auto test = [&](std::string_view name, Form form) {
    PushAll(expr, form);
    std::string signature = "(";
    for (size_t i = 0; i < expr.operands.size(); ++i) signature += LetterOf(form);
    frame_.Invoke(kValues, name, signature + ")I");
  };
  switch (expr.op) {
    case Op::kBool:
      out_.PushInt(expr.number != 0 ? 1 : 0);
      return;
    case Op::kFlag:
      PushFlag(expr, false);
      return frame_.Invoke(kState, "truth", "(SI)I");
    case Op::kNot:
      return test("not", Form::kTruth);
    case Op::kAnd:
    case Op::kOr:
      out_.PushInt(expr.op == Op::kAnd ? 1 : 0);
      for (const Expr& operand : expr.operands) {
        out_.Op(kDup).PushInt(expr.op == Op::kAnd ? 0 : 1).Unless(classfile::kIfIcmpeq, [&] {
          Push(operand, Form::kTruth);
          frame_.Invoke(kValues, expr.op == Op::kAnd ? "and" : "or", "(II)I");
        });
      }
      return;
    case Op::kEqual:
    case Op::kIn:
      return PushMembership(expr);
    case Op::kLess:
      return test("less", Form::kNumber);
    case Op::kLessOrEqual:
      return PushTruth({Op::kNot, {{Op::kLess, {expr.operands[1], expr.operands[0]}}}});
    case Op::kStartsWith:
      return test("startsWith", Form::kObject);
    case Op::kEndsWith:
      return test("endsWith", Form::kObject);
    case Op::kContains:
      return test("contains", Form::kObject);
    case Op::kMatches:
      PushAll(expr, Form::kObject);
      out_.PushString(ToModifiedUtf8(expr.text));
      return frame_.Invoke(kValues, "matches", "(OO)I");
    case Op::kAllIn:
    case Op::kAnyIn:
      Push(expr.operands[0], Form::kObject);
      PushArray(std::span(expr.operands).subspan(1));
      out_.PushInt(expr.index).PushInt(expr.op == Op::kAllIn ? 1 : 0);
      return frame_.Invoke(kValues, "elementsIn", "(O[OII)I");
    case Op::kAllZero:
      return test("allZero", Form::kObject);
    case Op::kHoldsLock:
      return test("holdsLock", Form::kObject);
    case Op::kInstanceOf:
      PushAll(expr, Form::kObject);
      frame_.Ask({Question::Kind::kSubtype, {ToModifiedUtf8(expr.text)}});
      return frame_.Invoke(kAnswers, "holds", "(OI)I");
    case Op::kMarked:
      PushMark(expr, false);
      Push(expr.operands[0], Form::kObject);
      out_.PushInt(frame_.runtime.attached ? kMaybe : 0);
      return frame_.Invoke(kState, "marked", "(SIOOI)I");
    case Op::kPredicate:
      Push({Op::kThis}, Form::kObject);
      PushArray(expr.operands);
      frame_.Ask({.kind = Question::Kind::kPredicate,
                  .predicate = &frame_.runtime.rules[frame_.rule].predicates[expr.index]});
      return frame_.Invoke(kPredicates, "test", "(O[OI)I");
    case Op::kCaught:
    case Op::kAsked:
      out_.PushInt(std::ranges::any_of(frame_.routine.call.facts,
                                       [&](const Expr* fact) { return *fact == expr; })
                       ? 1
                       : 0);
      return;
    default:
      return PushUnknown(Form::kTruth);
  }
}

void ExprCompiler::PushNumber(const Expr& expr) {
  if (expr.op == Op::kNumber) {
    out_.PushDouble(expr.number);
  } else if (expr.op == Op::kFlag) {
    PushFlag(expr, false);
    frame_.Invoke(kState, "number", "(SI)D");
  } else if (expr.op == Op::kLength) {
    PushAll(expr, Form::kObject);
    frame_.Ask({Question::Kind::kPlainCollection});
    frame_.Invoke(kValues, "length", "(OI)D");
  } else {
    for (const Expr& operand : expr.operands) {
      Push(operand, Form::kNumber);
      frame_.Invoke(kValues, "exact", "(D)D");
    }
    if (expr.op == Op::kDivide) {
      out_.PushInt(expr.index);
      return frame_.Invoke(kValues, "divide", "(DDI)D");
    }
    out_.Op(expr.op == Op::kAdd        ? classfile::kDadd
            : expr.op == Op::kSubtract ? classfile::kDsub
            : expr.op == Op::kMultiply ? classfile::kDmul
                                       : classfile::kDrem);
  }
}

void ExprCompiler::PushObject(const Expr& expr) {
  if (expr.op == Op::kNull) {
    out_.Op(classfile::kAconstNull);
  } else if (expr.op == Op::kText) {
    out_.PushString(ToModifiedUtf8(expr.text));
  } else if (IsLink(expr)) {
    PushUnknown(Form::kObject);  // A link leads to flags, and not to the object.
  } else if (expr.op == Op::kFlag) {
    PushFlag(expr, false);
    frame_.Invoke(kState, "text", "(SI)O");
  } else if (expr.op == Op::kPart) {
    PushAll(expr, Form::kObject);
    out_.PushString(ToModifiedUtf8(expr.text)).PushInt(expr.index);
    frame_.Invoke(kValues, "part", "(OOI)O");
  } else {
    PushAll(expr, Form::kObject);
    frame_.Invoke(kValues, expr.op == Op::kLowerCase ? "lowerCase" : "upperCase", "(O)O");
  }
}

void ExprCompiler::PushState(const Expr& expr, bool meet) {
  const GuardedCall& call = frame_.routine.call;
  if (IsLink(expr)) {
    PushFlag(expr, false);
    frame_.Invoke(kState, "link", "(SI)S");
  } else if (frame_.confined_state && call.local_rule == frame_.rule &&
             expr.op == (call.local_is_born ? Op::kResult : Op::kThis)) {
    frame_.Load(*frame_.confined_state);
  } else if (FormOf(expr).value_or(Form::kObject) == Form::kObject) {
    Push(expr, Form::kObject);
    frame_.FindState(frame_.rule, meet);
  } else {
    out_.Op(classfile::kAconstNull);
  }
}

void ExprCompiler::PushFlag(const Expr& flag, bool meet) {
  if (!flag.operands.empty()) {
    PushState(flag.operands[0], meet);
  } else if (frame_.subject_state) {
    frame_.Load(*frame_.subject_state);
  } else {
    out_.Op(classfile::kAconstNull);
  }
  out_.PushInt(flag.index);
}

void ExprCompiler::PushMark(const Expr& mark, bool meet) {
  if (FormOf(mark.operands[0]).value_or(Form::kObject) == Form::kObject) {
    Push(mark.operands[0], Form::kObject);
    frame_.FindState(frame_.runtime.rules.size(), meet);
  } else {
    out_.Op(classfile::kAconstNull);
  }
  out_.PushInt(IndexOfMark(frame_.runtime.rules, mark.text));
  Push(mark.operands.size() > 1 ? mark.operands[1] : Expr{}, Form::kObject);
}

}  // namespace weft::guards
