#include "specs/entries/guard_event.h"

#include <algorithm>
#include <array>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "base/status_macros.h"
#include "specs/entries/guard_effects.h"
#include "specs/rules/build_expr.h"
#include "specs/rules/language/expr_parser.h"
#include "specs/rules/language/signatures.h"

namespace weft {
namespace {

using guards::Check;
using guards::Event;
using guards::Expr;
using guards::ExprNames;
using guards::Rule;
using Moment = ExprNames::Moment;
using Op = Expr::Op;

constexpr std::array<std::string_view, 16> kEventKeys = {
    "call",    "type",    "requires",    "forbidden",  "must_catch", "not_hard_coded",
    "ensures", "message", "before",      "when",       "then",       "otherwise",
    "creates", "shares",  "null_unless", "must_refuse"};
// Each call of a list has its own copy of the table's expressions.
constexpr size_t kMostCalls = 256;

// One string of `requires`, `ensures`, `must_catch` or `not_hard_coded`.
absl::StatusOr<Check> ReadCheck(const TomlNode& node, const ExprNames& names) {
  const std::string call = DescribeCall(names.call);
  const std::string text = OneLine(node.text);
  if (node.key == "must_catch") {
    WEFT_ASSIGN_OR_RETURN(const std::string exception, guards::ParseLangClassName(text));
    return Check{guards::ApplyNamed(Op::kCaught, exception),
                 absl::StrCat(call, " may throw ", guards::SimpleName(exception),
                              ", which the caller neither catches nor declares")};
  }
  if (node.key == "not_hard_coded") {
    WEFT_ASSIGN_OR_RETURN(Expr parameter, names.Resolve(text));
    if (parameter.op != Op::kArgument) {
      return absl::InvalidArgumentError(absl::StrCat(guards::Quote(text), " is not a parameter"));
    }
    return Check{Not(Apply(Op::kHardCoded, std::move(parameter))),
                 absl::StrCat(call, " is given a hard-coded ", text)};
  }
  WEFT_ASSIGN_OR_RETURN(Expr condition, ParseCondition(node.text, names));
  const bool of_state = Uses(condition, Op::kFlag);
  return Check{std::move(condition),
               absl::StrCat(call, node.key == "requires" ? " requires " : " must ensure ", text),
               of_state};
}

absl::Status ReadChecks(const TomlNode& list, const ExprNames& names, std::vector<Check>& checks) {
  WEFT_ASSIGN_OR_RETURN(const auto nodes, list.Strings());
  for (const TomlNode& node : nodes) {
    WEFT_ASSIGN_OR_RETURN(checks.emplace_back(), node.Locate(ReadCheck(node, names)));
    checks.back().origin = node.place;
  }
  return absl::OkStatus();
}

absl::Status ReadClause(const TomlNode& node, const Rule& rule, Event& event) {
  const ExprNames before{rule.flags, event.call, Moment::kBeforeCall};
  const ExprNames after{rule.flags, event.call, Moment::kAfterCall};
  const std::string& key = node.key;
  if (key == "requires" || key == "must_catch" || key == "not_hard_coded") {
    return ReadChecks(node, before, event.checks);
  }
  if (key == "ensures") return ReadChecks(node, after, event.ensures);
  if (key == "before") return ReadEffects(node, before, event.before);
  if (key == "then") return ReadEffects(node, after, event.then);
  if (key == "otherwise") return ReadEffects(node, after, event.otherwise);
  if (key == "shares") {
    WEFT_ASSIGN_OR_RETURN(guards::Effect share, ReadShare(node, after));
    event.then.insert(event.then.begin(), std::move(share));
    event.creates = true;
  } else if (key == "when") {
    WEFT_ASSIGN_OR_RETURN(const std::string_view text, node.String());
    WEFT_ASSIGN_OR_RETURN(event.when, node.Locate(ParseCondition(text, after)));
  } else if (key == "null_unless") {
    WEFT_ASSIGN_OR_RETURN(const std::string_view text, node.String());
    WEFT_ASSIGN_OR_RETURN(Expr condition, node.Locate(ParseCondition(text, before)));
    event.not_null = {
        std::move(condition),
        DescribeCall(event.call) + " may return null, and its result is used untested"};
  } else if (key == "must_refuse") {
    WEFT_ASSIGN_OR_RETURN(const bool must, node.Bool());
    if (must)
      event.must_refuse = {
          .message = absl::StrCat("this ", DescribeCall(event.call), " accepts everything")};
  } else if (key == "creates") {
    WEFT_ASSIGN_OR_RETURN(const bool creates, node.Bool());
    event.creates |= creates;
  } else if (key == "forbidden") {
    WEFT_ASSIGN_OR_RETURN(const bool forbidden, node.Bool());
    if (forbidden) {
      event.checks.push_back({.condition = guards::Bool(false),
                              .message = DescribeCall(event.call) + " must not be called",
                              .origin = node.place});
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<Event> ReadEvent(const TomlNode& table, const TomlNode& call, const Rule& rule) {
  Event event{.origin = call.place};
  WEFT_ASSIGN_OR_RETURN(event.call, call.Locate(guards::ParseCallPattern(call.text)));
  for (const guards::CallPattern::Parameter& parameter : event.call.parameters) {
    if (parameter.name.empty()) continue;
    WEFT_RETURN_IF_ERROR(call.Locate(guards::CheckNewName(parameter.name, rule.flags)));
  }
  const TomlNode* type = table.Find("type");
  WEFT_ASSIGN_OR_RETURN(event.call.types, type != nullptr ? ReadClassNames(*type) : rule.types);
  event.creates = event.call.name == guards::kConstructor;
  for (const TomlNode& node : table.children) WEFT_RETURN_IF_ERROR(ReadClause(node, rule, event));
  return event;
}

absl::Status ApplyMessage(const TomlNode& node, Event& event) {
  WEFT_ASSIGN_OR_RETURN(const std::string_view message, node.String());
  for (std::optional<Check>* check : {&event.not_null, &event.must_refuse}) {
    if (*check) (*check)->message = OneLine(message);
  }
  if (event.checks.empty() && event.ensures.empty() && !event.not_null && !event.must_refuse) {
    return node.Error("this table has no condition for it to describe");
  }
  for (std::vector<Check>* checks : {&event.checks, &event.ensures}) {
    for (Check& check : *checks) check.message = OneLine(message);
  }
  return absl::OkStatus();
}

void AddCaveats(const Event& event, std::vector<std::string>& caveats) {
  const auto is_static = [](const Check& check) { return check.condition.NeedsStaticAnalysis(); };
  if (std::ranges::any_of(event.checks, is_static) ||
      std::ranges::any_of(event.ensures, is_static)) {
    caveats.push_back(absl::StrCat("Only weft check can tell whether ", DescribeCall(event.call),
                                   " is given a hard-coded value."));
  }
  if (event.not_null || event.must_refuse) {
    caveats.push_back(absl::StrCat("Only weft check applies ",
                                   event.not_null ? "null_unless" : "must_refuse", " to ",
                                   DescribeCall(event.call), "."));
  }
}

}  // namespace

absl::Status ReadGuardEvents(const TomlNode& table, Rule& rule) {
  WEFT_RETURN_IF_ERROR(table.CheckKeys(kEventKeys, "guard.on"));
  const auto has = [&](std::string_view key) { return table.Find(key) != nullptr; };
  if (!has("call")) return table.Error("needs the key \"call\"");
  if (has("otherwise") && !has("when"))
    return table.Find("otherwise")->Error("needs the key \"when\"");
  if (has("when") && !has("then") && !has("otherwise") && !has("shares")) {
    return table.Find("when")->Error(
        "needs \"then\" or \"otherwise\"; to check it, use \"ensures\"");
  }
  if (has("creates") || has("shares")) rule.any_birth = false;
  WEFT_ASSIGN_OR_RETURN(const auto calls, table.Find("call")->Strings());
  if (calls.empty() || calls.size() > kMostCalls) {
    return table.Find("call")->Error(absl::StrCat("expected from 1 to ", kMostCalls, " methods"));
  }
  for (const TomlNode& call : calls) {
    WEFT_ASSIGN_OR_RETURN(Event event, ReadEvent(table, call, rule));
    if (has("message")) WEFT_RETURN_IF_ERROR(ApplyMessage(*table.Find("message"), event));
    AddCaveats(event, rule.caveats);
    rule.events.push_back(std::move(event));
  }
  return absl::OkStatus();
}

absl::StatusOr<std::vector<std::string>> ReadClassNames(const TomlNode& node) {
  WEFT_ASSIGN_OR_RETURN(const auto names, node.Strings());
  if (names.empty()) return node.Error("the list is empty");
  std::vector<std::string> classes;
  for (const TomlNode& name : names) {
    WEFT_ASSIGN_OR_RETURN(classes.emplace_back(), name.Locate(guards::ParseClassName(name.text)));
  }
  return classes;
}

std::string OneLine(std::string_view text) {
  return absl::StrJoin(absl::StrSplit(text, absl::ByAnyChar(" \t\r\n"), absl::SkipEmpty()), " ");
}

}  // namespace weft
