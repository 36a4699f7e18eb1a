#include "weaver/guards/event_compiler.h"

#include <algorithm>

#include "absl/strings/str_cat.h"

namespace weft::guards {
namespace {

using Op = Expr::Op;
using classfile::kIfeq;

void Split(const Expr& condition, std::vector<const Expr*>& parts) {
  if (condition.op != Op::kAnd) return parts.push_back(&condition);
  for (const Expr& operand : condition.operands) Split(operand, parts);
}

bool Mentions(const Event& event, bool (*test)(const Expr&)) {
  bool found = false;
  for (const bool after : {false, true}) {
    ForEachExpr(event, after, [&](const Expr& expr) { found |= expr.Any(test); });
  }
  return found;
}

bool IsOwnFlag(const Expr& expr) { return expr.op == Op::kFlag && expr.operands.empty(); }

bool UsesMarks(const Rule& rule) {
  return std::ranges::any_of(rule.events, [](const Event& event) {
    return Mentions(event, [](const Expr& expr) { return expr.op == Op::kMarked; });
  });
}

}  // namespace

const Expr* FirstFlag(const Expr& condition) {
  const Expr* first = nullptr;
  condition.Any(
      [&](const Expr& expr) { return expr.op == Op::kFlag && (first = &expr) != nullptr; });
  return first;
}

void EventCompiler::IfApplies(const Match& match, absl::FunctionRef<void()> body) {
  frame_.rule = match.rule;
  frame_.subject_state.reset();
  const std::vector<std::string>& types = match.event->call.types;
  switch (match.test) {
    case Match::Test::kNone:
      if (frame_.routine.call.kind != Call::Kind::kInstance) return body();
      // A call on null throws by itself.
      frame_.Load(*frame_.receiver);
      out_.Unless(classfile::kIfnull, body);
      return;
    case Match::Test::kReceiver:
      frame_.Load(*frame_.receiver);
      frame_.TestType(types);
      break;
    case Match::Test::kBridged:
      frame_.Load(*frame_.receiver);
      frame_.Ask({Question::Kind::kBridged, types, &match.event->call});
      frame_.Invoke(kAnswers, "holds", "(OI)I");
      break;
    case Match::Test::kOwner:
      frame_.Load(*frame_.receiver);
      frame_.Ask({Question::Kind::kSubtype, types});
      frame_.Invoke(kAnswers, "holdsOf", "(OI)I");
      break;
    case Match::Test::kResult:
      exprs_.Push({Op::kResult}, Form::kObject);
      frame_.TestType(rule().types);
      break;
  }
  out_.Unless(kIfeq, body);
}

void EventCompiler::FindSubject(const Event& event, bool changes) {
  if (event.creates || frame_.routine.call.kind == Call::Kind::kStatic ||
      !Mentions(event, IsOwnFlag))
    return;
  exprs_.PushState({Op::kThis}, changes && rule().any_birth);
  frame_.subject_state = frame_.Keep(kStateType);
}

void EventCompiler::Create(const Event& event) {
  const Runtime& runtime = frame_.runtime;
  const GuardedCall& call = frame_.routine.call;
  if (!call.constructs() && (!frame_.result || frame_.result->type != kObjectType)) return;
  if (UsesMarks(rule())) {
    exprs_.Push({Op::kResult}, Form::kObject);
    frame_.FindState(runtime.rules.size(), true);
    out_.Op(classfile::kPop);
  }
  if (rule().flags.empty()) return;
  exprs_.Push({Op::kResult}, Form::kObject);
  out_.PushInt(runtime.KeyOf(frame_.rule));
  const auto share = std::ranges::find(event.then, Effect::Kind::kShare, &Effect::kind);
  if (share != event.then.end()) {
    exprs_.PushState(share->value, false);
    frame_.Invoke(kStates, "share", "(OIS)S");
    frame_.subject_state = frame_.Keep(kStateType);
    return;
  }
  frame_.Load(*frame_.site);
  if (call.local_is_born && call.local_rule == frame_.rule) {
    out_.PushInt(rule().any_birth ? 1 : 0);
    frame_.Invoke(kStates, "confined", "(OIII)S");
    frame_.subject_state = frame_.confined_state;
    out_.Store(kStateType, frame_.confined_state->slot);
  } else {
    frame_.Invoke(kStates, "born", "(OII)S");
    frame_.subject_state = frame_.Keep(kStateType);
  }
  for (int index = 0; index < std::ssize(rule().flags); ++index) {
    const Expr flag{.op = Op::kFlag, .index = index};
    if (rule().flags[index].initial.op == Op::kUnknown) continue;
    exprs_.PushFlag(flag, false);
    frame_.Invoke(kState, "isSet", "(SI)I");
    out_.Unless(classfile::kIfne, [&] { WriteSet(flag, rule().flags[index].initial); });
  }
}

// Each part of a conjunction is tested alone, so that the right flag is blamed.
void EventCompiler::WriteChecks(const std::vector<Check>& checks, bool precede_call) {
  if (checks.empty()) return;
  out_.PushInt(0);
  const RoutineFrame::Local breached = frame_.Keep("I");
  for (const Check& check : checks) {
    std::vector<const Expr*> parts;
    Split(check.condition, parts);
    for (const Expr* part : parts) {
      const Expr* const flag = FirstFlag(*part);
      const auto breach = [&] {
        frame_.Load(*frame_.site);
        out_.PushInt(static_cast<int32_t>(frame_.routine.checks.size()));
        frame_.routine.checks.push_back(
            {&rule(), &check, flag == nullptr ? nullptr : &exprs_.FlagOf(*flag), precede_call});
        if (flag == nullptr) {
          out_.Op(classfile::kLconst0);
        } else {
          exprs_.PushFlag(*flag, false);
          frame_.Invoke(kState, "word", "(SI)J");
        }
        frame_.Invoke(kGuards, "breach", "(IIJ)V");
        out_.PushInt(1).Store("I", breached.slot);
      };
      frame_.Load(breached);
      out_.Unless(classfile::kIfne, [&] {
        exprs_.Push(*part, Form::kTruth);
        out_.Unless(classfile::kIfne, breach);
      });
    }
  }
}

void EventCompiler::WriteSet(const Expr& target, const Expr& value) {
  const Flag::Type type = exprs_.FlagOf(target).type;
  const Form form = ExprCompiler::FormOf(type);
  const bool counts = (value.op == Op::kAdd || value.op == Op::kSubtract) &&
                      value.operands[0] == target &&
                      !(frame_.routine.call.local_rule == frame_.rule && IsOwnFlag(target));
  exprs_.PushFlag(target, rule().any_birth);
  if (counts) {
    exprs_.Push(value.operands[1], form);
    if (value.op == Op::kSubtract) out_.Op(classfile::kDneg);
  } else if (type == Flag::Type::kLink) {
    exprs_.PushState(value, true);
  } else {
    exprs_.Push(value, form);
  }
  frame_.Load(*frame_.site);
  frame_.Invoke(kState, counts ? "add" : "set", absl::StrCat("(SI", LetterOf(form), "I)V"));
}

void EventCompiler::WriteEffects(const std::vector<Effect>& effects, bool known) {
  const Expr unknown;
  for (const Effect& effect : effects) {
    const Expr& value = known ? effect.value : unknown;
    if (effect.kind == Effect::Kind::kSet) WriteSet(effect.target, value);
    if (effect.kind == Effect::Kind::kMark) {
      exprs_.PushMark(effect.target, true);
      exprs_.Push(value, Form::kTruth);
      frame_.Load(*frame_.site);
      frame_.Invoke(kState, "mark", "(SIOII)V");
    }
  }
}

void EventCompiler::WriteOutcome(const Event& event) {
  if (!event.when) return WriteEffects(event.then, true);
  exprs_.Push(*event.when, Form::kTruth);
  const RoutineFrame::Local truth = frame_.Keep("I");
  const auto choose = [&] {
    frame_.Load(truth);
    out_.Unless(
        kIfeq, [&] { WriteEffects(event.then, true); },
        [&] { WriteEffects(event.otherwise, true); });
  };
  frame_.Load(truth);
  frame_.Invoke(kValues, "isKnown", "(I)I");
  out_.Unless(kIfeq, choose, [&] {
    WriteEffects(event.then, false);
    WriteEffects(event.otherwise, false);
  });
}

// A refused call changes nothing, so all checks come before any effect.
void EventCompiler::WriteBefore() {
  const std::vector<Match>& matches = frame_.routine.call.matches;
  for (const Match& match : matches) {
    if (match.event == nullptr || match.event->checks.empty()) continue;
    IfApplies(match, [&] {
      FindSubject(*match.event, false);
      WriteChecks(match.event->checks, true);
    });
  }
  for (const Match& match : matches) {
    if (match.event == nullptr) {
      frame_.rule = match.rule;
      exprs_.PushState({.op = Op::kArgument, .index = match.handed_over}, false);
      out_.PushInt(static_cast<int32_t>(rule().flags.size()));
      frame_.Load(*frame_.site);
      frame_.Invoke(kState, "forget", "(SII)V");
    } else if (!match.event->before.empty()) {
      IfApplies(match, [&] {
        FindSubject(*match.event, true);
        WriteEffects(match.event->before, true);
      });
    }
  }
}

void EventCompiler::WriteAfter() {
  for (const Match& match : frame_.routine.call.matches) {
    if (match.event == nullptr || !ActsAfter(*match.event)) continue;
    const Event& event = *match.event;
    IfApplies(match, [&] {
      FindSubject(event, !event.then.empty() || !event.otherwise.empty());
      if (event.creates) Create(event);
      WriteChecks(event.ensures, false);
      WriteOutcome(event);
    });
  }
}

}  // namespace weft::guards
