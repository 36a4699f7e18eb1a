#include "specs/crysl/crysl_rule.h"

#include <algorithm>
#include <iterator>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/status_macros.h"
#include "specs/crysl/binder.h"
#include "specs/crysl/case_splits.h"
#include "specs/crysl/citations.h"
#include "specs/crysl/parser.h"
#include "specs/java_types.h"
#include "specs/rules/build_expr.h"
#include "specs/rules/language/signatures.h"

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
    rule_.reason = ReasonOf(syntax_);
    rule_.loose_methods = true;
    rule_.ends_on_exception = false;
    AddEvents();
    if (HasOrder()) AddOrderChecks();
    for (const Clause& clause : ClausesOfCaseSplits(syntax_)) AddChecks(clause);
    for (const Clause& clause : syntax_.clauses) AddNotes(clause, AddChecks(clause));
    for (const Promise& promise : syntax_.promises) AddPromise(promise);
    for (size_t i = 0; i < steps_.size(); ++i) AddStores(i);
    FindFlagsSetOnce();
    for (size_t i = 0; i < steps_.size(); ++i) AddFurtherEvents(i);
    if (HasOrder()) AddEnding();
    for (const Forbidden& forbidden : syntax_.forbidden) AddForbidden(forbidden);
    if (rule_.flags.size() <= guards::kMostFlags) return std::move(rule_);
    return absl::InvalidArgumentError(
        absl::StrCat(rule_.origin, ": its clauses need more than the limit of ", guards::kMostFlags,
                     " values from earlier calls"));
  }

 private:
  static constexpr int kState = 0;

  // Checks that are about the same arguments, so that one fault is likely to fail them all.
  struct Group {
    std::set<int> arguments;
    std::vector<Check> checks;
  };

  // Goes with the rule's event of the same position.
  struct Step {
    Moment moment;
    Expr sound = guards::Bool(true);  // That its constraints held.
    std::vector<Group> groups;
    std::vector<Event> promises;  // From the first that has a condition.
  };

  std::string Origin(int line) const { return absl::StrCat(file_, ":", line); }

  void AddEvent(int index, bool creates, Receiver receiver) {
    const Call& call = syntax_.events[index];
    rule_.events.push_back({Origin(call.line), call.pattern, creates});
    rule_.events.back().call.receiver = receiver;
    steps_.push_back({{index, creates}});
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
      for (const Step& step : steps_) {
        if (!step.moment.creates && IsOrdered(step.moment.event) &&
            !states[state].next.contains(step.moment.event))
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
    for (size_t i = 0; i < steps_.size(); ++i) {
      const int index = steps_[i].moment.event;
      if (steps_[i].moment.creates || !IsOrdered(index)) continue;
      Event& event = rule_.events[i];
      event.checks.push_back(
          {StateIs([&](int, const Automaton::State& state) { return state.next.contains(index); }),
           absl::StrCat(DescribeCall(event.call), " is called out of the order ",
                        syntax_.order_text),
           true, Origin(syntax_.order_line)});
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
         true, Origin(syntax_.order_line)});
  }

  bool NeedsStaticAnalysis(const Expr& condition) const {
    return condition.NeedsStaticAnalysis() || condition.Any([&](const Expr& part) {
      return part.op == Op::kMarked && part.operands[0].op == Op::kArgument &&
             PrimitiveDescriptor(syntax_.variables[part.operands[0].index].type).has_value();
    });
  }

  static void AddToGroup(Check check, std::vector<Group>& groups) {
    std::set<int> arguments = Binder::VariablesOf(check.condition);
    if (arguments.empty()) arguments.insert(kNoVariable);
    auto group = std::ranges::find_if(groups, [&](const Group& other) {
      return std::ranges::any_of(arguments, [&](int one) { return other.arguments.contains(one); });
    });
    if (group == groups.end()) group = groups.insert(group, {std::move(arguments)});
    group->checks.push_back(std::move(check));
  }

  // Returns whether the clause is checked anywhere.
  bool AddChecks(const Clause& clause) {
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
    for (size_t i = 0; i < steps_.size(); ++i) {
      Step& step = steps_[i];
      std::optional<Check> check = check_at(step.moment, DescribeCall(rule_.events[i].call));
      if (!check) continue;
      if (!Uses(check->condition, Op::kMarked))
        step.sound = Apply(Op::kAnd, std::move(step.sound), check->condition);
      if (Uses(check->condition, Op::kResult)) {
        rule_.events[i].ensures.push_back(*std::move(check));
      } else {
        AddToGroup(*std::move(check), step.groups);
      }
    }
    if (std::optional<Check> check = check_at({}, "by the end of its life, the object"))
      rule_.at_end.push_back(*std::move(check));
    return checked;
  }

  std::string Note(const Clause& clause, std::string_view what, std::string_view why = "") const {
    return absl::StrCat(Origin(clause.line), ": ", clause.text, " ", what,
                        why.empty() ? "" : ", as ", why, ".");
  }

  static std::string_view WhyIdle(const Clause& clause) {
    return clause.loss.empty() ? "no event binds what it is about" : std::string_view(clause.loss);
  }

  void AddNotes(const Clause& clause, bool checked) {
    if (!checked)
      return rule_.omissions.push_back(Note(clause, "is never checked", WhyIdle(clause)));
    if (!clause.loss.empty())
      rule_.omissions.push_back(Note(clause, "is checked only in part", clause.loss));
    if (NeedsStaticAnalysis(clause.condition))
      rule_.caveats.push_back(Note(clause, "can be checked only by weft check"));
  }

  // Whether the object is in an accepting state after the call.
  Expr Accepts(Moment moment) const {
    if (!moment.creates)
      return StateIs([](int, const Automaton::State& state) { return state.accepts; });
    const Expr next = NextState(moment);
    if (next.op != Op::kNumber) return {};
    return guards::Bool(syntax_.order->states[static_cast<size_t>(next.number)].accepts);
  }

  // The promises of one mark on one object after the same events are its cases, if each has a
  // condition. Whether this is the first of such.
  bool OpensCases(const Promise& promise) const {
    return std::ranges::all_of(syntax_.promises, [&](const Promise& other) {
      if (!other.holds || other.condition.text != promise.condition.text ||
          other.condition.operands[0] != promise.condition.operands[0])
        return true;
      return other.when && other.after == promise.after && &other >= &promise;
    });
  }

  void AddMark(size_t i, Effect mark, std::optional<Expr> when = std::nullopt) {
    std::vector<Event>& promises = steps_[i].promises;
    Event& event = rule_.events[i];
    if (!when && promises.empty()) return event.then.push_back(std::move(mark));
    promises.push_back({.origin = event.origin,
                        .call = event.call,
                        .when = std::move(when),
                        .then = {std::move(mark)}});
  }

  void AddPromise(const Promise& promise) {
    bool kept = false;
    bool decided = !promise.when;
    for (size_t i = 0; i < steps_.size(); ++i) {
      const Moment moment = steps_[i].moment;
      if (promise.after && std::ranges::count(*promise.after, moment.event) == 0) continue;
      Effect mark{Effect::Kind::kMark, binder_.Bind(promise.condition, moment),
                  guards::Bool(promise.holds), Origin(promise.line)};
      if (mark.target.op != Op::kMarked) continue;
      kept = true;
      std::optional<Expr> when;
      if (promise.when) {
        when = binder_.Bind(*promise.when, {moment.event, moment.creates, true});
        decided |= Binder::CanBe(*when, true) || Binder::CanBe(*when, false);
        // Where no case holds, the object is known to lack the mark.
        if (promise.holds && OpensCases(promise))
          AddMark(i, {mark.kind, mark.target, guards::Bool(false), mark.origin});
      }
      if (!promise.after && promise.holds && HasOrder()) {
        mark.value = Accepts(moment);
        // A call out of order was reported, and the objects that it made need not be.
        if (promise.condition.operands[0].op != Op::kThis)
          mark.value = Apply(Op::kOr, std::move(mark.value), Expr{});
      }
      AddMark(i, std::move(mark), std::move(when));
    }
    if (!kept || !decided) {
      rule_.omissions.push_back(
          Note(promise, kept ? "leaves its mark unknown" : "has no effect", WhyIdle(promise)));
    } else if (!promise.loss.empty()) {
      rule_.omissions.push_back(Note(promise, "is applied only in part", promise.loss));
    } else if (promise.when && NeedsStaticAnalysis(*promise.when)) {
      rule_.caveats.push_back(Note(promise, "can be applied only by weft check"));
    }
  }

  // They come before the marks, which depend on them.
  void AddStores(size_t i) {
    const Moment moment = steps_[i].moment;
    std::vector<Effect> effects = binder_.Stores(moment, steps_[i].sound);
    if (HasOrder() && IsOrdered(moment.event))
      effects.push_back({.target = guards::OwnFlag(kState), .value = NextState(moment)});
    std::vector<Effect>& then = rule_.events[i].then;
    then.insert(then.begin(), effects.begin(), effects.end());
  }

  bool IsOnlyFirst(Moment moment) const {
    const auto allows = [&](const Automaton::State& state) {
      return state.next.contains(moment.event);
    };
    return moment.creates || (syntax_.order && allows(syntax_.order->states[0]) &&
                              std::ranges::count_if(syntax_.order->states, allows) == 1);
  }

  // Such as an algorithm's name, which then holds for an object that is kept in a field.
  void FindFlagsSetOnce() {
    for (guards::Flag& flag : rule_.flags) flag.set_once = flag.initial.op == Op::kUnknown;
    for (size_t i = 0; i < steps_.size(); ++i) {
      if (IsOnlyFirst(steps_[i].moment)) continue;
      for (const Effect& effect : rule_.events[i].then) {
        if (effect.kind == Effect::Kind::kSet) rule_.flags[effect.target.index].set_once = false;
      }
    }
  }

  Group HandlerChecks(const Call& call) const {
    Group group;
    for (const int index : call.throws) {
      const std::string& exception = syntax_.exceptions[index];
      Expr handled = guards::ApplyNamed(Op::kCaught, exception);
      handled.index = 2;
      group.checks.push_back(
          {std::move(handled),
           absl::StrCat(DescribeCall(call.pattern), " may throw ", guards::SimpleName(exception),
                        ", which the caller does not catch")});
    }
    return group;
  }

  // An event reports only the first check that fails, and has one condition for all its effects. So
  // what is independent gets an event of its own. Those need not create: no expression at a call
  // that makes the object reads its flags.
  void AddFurtherEvents(size_t i) {
    Step& step = steps_[i];
    const Call& call = syntax_.events[step.moment.event];
    if (!call.throws.empty()) step.groups.push_back(HandlerChecks(call));
    for (Group& group : step.groups) {
      Event& own = rule_.events[i];
      if (own.checks.empty()) {
        own.checks = std::move(group.checks);
      } else {
        rule_.events.push_back({own.origin, own.call, false, std::move(group.checks)});
      }
    }
    std::ranges::move(step.promises, std::back_inserter(rule_.events));
  }

  void AddForbidden(const Forbidden& forbidden) {
    std::string message = DescribeCall(forbidden.pattern) + " must not be called";
    if (!forbidden.instead.empty() && !syntax_.labels.ItemsOf(forbidden.instead).empty()) {
      absl::StrAppend(&message, "; use ",
                      absl::StrJoin(syntax_.labels.ItemsOf(forbidden.instead), " or ",
                                    [&](std::string* out, int event) {
                                      *out += DescribeCall(syntax_.events[event].pattern);
                                    }));
    }
    rule_.events.push_back({Origin(forbidden.line),
                            forbidden.pattern,
                            false,
                            {{guards::Bool(false), std::move(message)}}});
  }

  const Syntax& syntax_;
  const std::string_view file_;
  guards::Rule rule_;
  Binder binder_{syntax_, rule_.flags};
  std::vector<Step> steps_;
};

}  // namespace

absl::StatusOr<guards::Rule> ReadRule(std::string_view text, std::string_view file) {
  WEFT_ASSIGN_OR_RETURN(const Syntax syntax, Parse(text, file));
  return Lowering(syntax, file).Run();
}

}  // namespace weft::crysl
