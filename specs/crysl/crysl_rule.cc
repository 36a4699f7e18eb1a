#include "specs/crysl/crysl_rule.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/status_macros.h"
#include "specs/crysl/binder.h"
#include "specs/crysl/parser.h"
#include "specs/guards/build_expr.h"
#include "specs/guards/signatures.h"
#include "specs/java_types.h"

namespace weft::crysl {
namespace {

using guards::Check;
using guards::Effect;
using guards::Event;
using guards::Expr;
using Moment = Binder::Moment;
using Op = Expr::Op;
using Receiver = guards::CallPattern::Receiver;

class Lowering {
 public:
  Lowering(const Syntax& syntax, std::string_view file) : syntax_(syntax), file_(file) {}

  absl::StatusOr<guards::Rule> Run() && {
    rule_.name = guards::SimpleName(syntax_.type);
    rule_.origin = Origin(syntax_.line);
    rule_.types = {syntax_.type};
    rule_.loose_overloads = true;
    rule_.ends_on_exception = false;
    AddEvents();
    if (HasOrder()) AddOrderChecks();
    for (const Clause& clause : syntax_.clauses) AddClause(clause);
    for (const Promise& promise : syntax_.promises) AddPromise(promise);
    for (size_t i = 0; i < moments_.size(); ++i) AddStores(i);
    if (HasOrder()) AddEnding();
    for (const Forbidden& forbidden : syntax_.forbidden) AddForbidden(forbidden);
    if (rule_.flags.size() <= guards::kMostFlags) return std::move(rule_);
    return absl::InvalidArgumentError(
        absl::StrCat(rule_.origin, ": its clauses need more than the limit of ", guards::kMostFlags,
                     " values from earlier calls"));
  }

 private:
  static constexpr int kState = 0;

  std::string Origin(int line) const { return absl::StrCat(file_, ":", line); }

  void AddEvent(int index, bool creates, Receiver receiver) {
    const Call& call = syntax_.events[index];
    rule_.events.push_back({Origin(call.line), call.pattern, creates});
    rule_.events.back().call.receiver = receiver;
    moments_.push_back({index, creates});
    soundness_.push_back(guards::Bool(true));
  }

  // CrySL does not say which methods are static. One that can come first makes the object if it is.
  void AddEvents() {
    for (int index = 0; index < std::ssize(syntax_.events); ++index) {
      if (syntax_.events[index].pattern.name == guards::kConstructor) {
        AddEvent(index, true, Receiver::kAny);
        rule_.any_birth = false;
      } else if (syntax_.order && syntax_.order->states[0].next.contains(index)) {
        AddEvent(index, true, Receiver::kNone);
        AddEvent(index, false, Receiver::kObject);
      } else {
        AddEvent(index, false, Receiver::kAny);
      }
    }
  }

  // False if no sequence of calls can break it.
  bool HasOrder() const {
    if (!syntax_.order) return false;
    const std::vector<Automaton::State>& states = syntax_.order->states;
    for (size_t state = rule_.any_birth ? 0 : 1; state < states.size(); ++state) {
      if (state > 0 && !states[state].accepts) return true;
      for (const Moment& moment : moments_) {
        if (!moment.creates && IsOrdered(moment.event) &&
            !states[state].next.contains(moment.event))
          return true;
      }
    }
    return false;
  }

  bool IsOrdered(int event) const {
    return syntax_.order &&
           std::ranges::any_of(syntax_.order->states, [&](const Automaton::State& state) {
             return state.next.contains(event);
           });
  }

  template <typename Test>
  Expr StateIs(const Test& test) const {
    Expr among = Apply(Op::kIn, guards::OwnFlag(kState));
    for (int state = 0; state < std::ssize(syntax_.order->states); ++state) {
      if (test(state, syntax_.order->states[state]))
        among.operands.push_back(guards::Number(state));
    }
    return among;
  }

  void AddOrderChecks() {
    rule_.flags.push_back({"the state", guards::Flag::Type::kNumber, guards::Number(0)});
    for (size_t i = 0; i < moments_.size(); ++i) {
      const int index = moments_[i].event;
      if (moments_[i].creates || !IsOrdered(index)) continue;
      Event& event = rule_.events[i];
      event.checks.push_back(
          {StateIs([&](int, const Automaton::State& state) { return state.next.contains(index); }),
           absl::StrCat(DescribeCall(event.call), " is called out of the order ",
                        syntax_.order_text),
           true});
    }
  }

  // After a call out of order the state is unknown, so only the first is reported.
  Expr NextState(Moment moment) const {
    const std::vector<Automaton::State>& states = syntax_.order->states;
    Expr next;
    for (int state = moment.creates ? 1 : static_cast<int>(states.size()); state-- > 0;) {
      const auto found = states[state].next.find(moment.event);
      if (found == states[state].next.end()) continue;
      if (moment.creates) return guards::Number(found->second);
      next = Apply(Op::kChoose, Compare(guards::OwnFlag(kState), "==", guards::Number(state)),
                   guards::Number(found->second), std::move(next));
    }
    return next;
  }

  void AddEnding() {
    const auto may_end = [](int index, const Automaton::State& state) {
      return index == 0 || state.accepts;
    };
    Expr ends = StateIs(may_end);
    if (ends.operands.size() > syntax_.order->states.size()) return;
    rule_.at_end.push_back(
        {std::move(ends),
         absl::StrCat("the object is dropped before its calls complete the order ",
                      syntax_.order_text),
         true});
  }

  bool NeedsStaticAnalysis(const Expr& condition) const {
    return condition.NeedsStaticAnalysis() || condition.Any([&](const Expr& part) {
      return part.op == Op::kMarked && part.operands[0].op == Op::kArgument &&
             PrimitiveDescriptor(syntax_.variables[part.operands[0].index].type).has_value();
    });
  }

  void AddClause(const Clause& clause) {
    bool checked = false;
    const auto check_at = [&](Moment moment, std::string_view subject) -> std::optional<Check> {
      if (!binder_.Concerns(clause.condition, moment)) return std::nullopt;
      Expr condition = binder_.Bind(clause.condition, moment);
      if (!Binder::CanBe(condition, false)) return std::nullopt;
      checked = true;
      const bool of_state = Uses(condition, Op::kFlag) || Uses(condition, Op::kMarked);
      return Check{std::move(condition), absl::StrCat(subject, " requires ", clause.text), of_state,
                   Origin(clause.line)};
    };
    for (size_t i = 0; i < moments_.size(); ++i) {
      Event& event = rule_.events[i];
      std::optional<Check> check = check_at(moments_[i], DescribeCall(event.call));
      if (!check) continue;
      if (!Uses(check->condition, Op::kMarked))
        soundness_[i] = Apply(Op::kAnd, std::move(soundness_[i]), check->condition);
      (Uses(check->condition, Op::kResult) ? event.ensures : event.checks)
          .push_back(*std::move(check));
    }
    if (std::optional<Check> check = check_at({}, "by the end of its life, the object"))
      rule_.at_end.push_back(*std::move(check));
    if (!checked) {
      AddCaveat(clause, "is never checked, as no event binds what it is about");
    } else if (NeedsStaticAnalysis(clause.condition)) {
      AddCaveat(clause, "can be checked only by weft check");
    }
  }

  void AddPromise(const Promise& promise) {
    const Expr& subject = promise.condition.operands[0];
    bool kept = false;
    for (size_t i = 0; i < moments_.size(); ++i) {
      const Moment moment = moments_[i];
      if (!promise.after.empty() && std::ranges::count(promise.after, moment.event) == 0) continue;
      Effect effect{Effect::Kind::kMark, binder_.Bind(promise.condition, moment),
                    guards::Bool(promise.holds), Origin(promise.line)};
      if (effect.target.op != Op::kMarked) continue;
      if (promise.after.empty() && promise.holds && HasOrder()) {
        effect.value = StateIs([](int, const Automaton::State& state) { return state.accepts; });
        // A call out of order was reported, and the objects that it made need not be.
        if (subject.op != Op::kThis) effect.value = Apply(Op::kOr, std::move(effect.value), Expr{});
      }
      rule_.events[i].then.push_back(std::move(effect));
      kept = true;
    }
    if (!kept) AddCaveat(promise, "has no effect, as no event binds what it is about");
  }

  // They come before the marks, which depend on them.
  void AddStores(size_t i) {
    std::vector<Effect> effects = binder_.Stores(moments_[i], soundness_[i]);
    if (HasOrder() && IsOrdered(moments_[i].event)) {
      effects.push_back({.target = guards::OwnFlag(kState), .value = NextState(moments_[i])});
    }
    std::vector<Effect>& then = rule_.events[i].then;
    then.insert(then.begin(), effects.begin(), effects.end());
  }

  void AddForbidden(const Forbidden& forbidden) {
    std::string message = DescribeCall(forbidden.pattern) + " must not be called";
    if (const auto label = syntax_.labels.find(forbidden.instead); label != syntax_.labels.end()) {
      absl::StrAppend(&message, "; use ",
                      absl::StrJoin(label->second, " or ", [&](std::string* out, int event) {
                        *out += DescribeCall(syntax_.events[event].pattern);
                      }));
    }
    rule_.events.push_back({Origin(forbidden.line),
                            forbidden.pattern,
                            false,
                            {{guards::Bool(false), std::move(message)}}});
  }

  void AddCaveat(const Clause& clause, std::string_view what) {
    rule_.caveats.push_back(absl::StrCat(Origin(clause.line), ": ", clause.text, " ", what, "."));
  }

  const Syntax& syntax_;
  const std::string_view file_;
  guards::Rule rule_;
  Binder binder_{syntax_, rule_.flags};
  // For each of the rule's events but the forbidden ones.
  std::vector<Moment> moments_;
  std::vector<Expr> soundness_;  // That its constraints held.
};

}  // namespace

absl::StatusOr<guards::Rule> ReadRule(std::string_view text, std::string_view file) {
  WEFT_ASSIGN_OR_RETURN(const Syntax syntax, Parse(text, file));
  return Lowering(syntax, file).Run();
}

}  // namespace weft::crysl
