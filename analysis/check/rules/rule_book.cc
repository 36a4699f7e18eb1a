#include "analysis/check/rules/rule_book.h"

#include <algorithm>
#include <utility>

namespace weft::check {
namespace {

using guards::Expr;
using Op = Expr::Op;

// Whether it looks at an argument's contents, or at a text that some call has stored.
bool ReadsValues(const Expr& expr, const guards::Rule& rule) {
  if (expr.op == Op::kArgument) return true;
  if (expr.op == Op::kFlag) return rule.flags[expr.index].type == guards::Flag::Type::kText;
  if (expr.op == Op::kHoldsLock || expr.op == Op::kInstanceOf) return false;
  return std::ranges::any_of(expr.operands, [&](const Expr& e) { return ReadsValues(e, rule); });
}

bool Counts(const Expr& expr) {
  return expr.op == Op::kAdd || expr.op == Op::kSubtract || expr.op == Op::kMultiply ||
         expr.op == Op::kLength;
}

}  // namespace

RuleBook::RuleBook(std::vector<const guards::Rule*> rules, const Hierarchy& hierarchy)
    : rules_(std::move(rules)),
      hierarchy_(hierarchy),
      changing_(rules_.size()),
      counters_(rules_.size()) {
  for (RuleId id = 0; id < rules_.size(); ++id) {
    const guards::Rule& rule = *rules_[id];
    if (rule.only == guards::Rule::Only::kRuntime) continue;
    for (const std::string& type : rule.types) by_type_[type].push_back(id);
    for (const guards::Event& event : rule.events) Index(id, event);
    if (!rule.at_end.empty()) ending_.Add(id);
    if (!rule.shipped) custom_.Add(id);
  }
}

void RuleBook::Index(RuleId rule, const guards::Event& event) {
  const auto note = [&](const Expr& expr) {
    if (expr.op == Op::kWasType && WasBit(expr.text) == 0) was_types_.push_back(expr.text);
    // What is computed from these is known to bear no mark.
    if (expr.op == Op::kMarked) {
      for (const std::string_view source : {std::string_view("java/util/Random"), kClock}) {
        if (WasBit(source) == 0) was_types_.push_back(source);
      }
    }
    if (expr.op == Op::kAsked) {
      for (const Expr& name : expr.operands) asked_.insert(name.text);
    }
    return false;
  };
  Match match = {rule, &event};
  for (const auto* checks : {&event.checks, &event.ensures}) {
    for (const guards::Check& check : *checks) {
      check.condition.Any(note);
      match.reads_values |= ReadsValues(check.condition, *rules_[rule]);
    }
  }
  // Following values is the costly part, and a rule of low rank does without it.
  match.checks_values = match.reads_values && rules_[rule]->rank != guards::Rule::Rank::kLow;
  if (event.not_null) event.not_null->condition.Any(note);
  if (event.when) event.when->Any(note);
  for (const auto* effects : {&event.before, &event.then, &event.otherwise}) {
    for (const guards::Effect& effect : *effects) {
      effect.target.Any(note);
      effect.value.Any(note);
      if (effect.kind != guards::Effect::Kind::kSet) continue;
      const uint64_t bit = uint64_t{1} << effect.target.index;
      if (!event.creates && !rules_[rule]->flags[effect.target.index].set_once)
        changing_[rule] |= bit;
      if (effect.value.Any(Counts)) counters_[rule] |= bit;
    }
  }
  for (const std::string_view type : event.call.types) {
    const auto ancestors = hierarchy_.Ancestors(type);
    supertypes_.insert(ancestors.begin(), ancestors.end());
  }
  const bool glob = event.call.name.find_first_of("*?") != std::string::npos;
  const char initial = event.call.name.starts_with('?') ? '*' : event.call.name[0];
  (glob ? by_glob_[initial] : by_name_[event.call.name]).push_back(match);
}

std::vector<Match> RuleBook::MatchesOf(const classfile::MemberRef& callee) const {
  std::vector<Match> matches;
  const bool constructs = callee.name == guards::kConstructor;
  const auto ancestors = hierarchy_.Ancestors(callee.owner);
  const bool may_be_above = supertypes_.contains(callee.owner);
  const auto consider = [&](Match match) {
    const guards::CallPattern& pattern = match.event->call;
    const std::string_view stem(pattern.name.data(),
                                std::min(pattern.name.find_first_of("*?"), pattern.name.size()));
    if (!callee.name.starts_with(stem)) return;
    match.sure = std::ranges::any_of(pattern.types, [&](std::string_view type) {
      return callee.owner == type ||
             (!constructs && (type == kObject || std::ranges::count(ancestors, type) > 0));
    });
    const auto below = [&](std::string_view type) {
      return hierarchy_.IsSubtype(type, callee.owner);
    };
    if (!match.sure && (constructs || !may_be_above || std::ranges::none_of(pattern.types, below)))
      return;
    if (pattern.Match(callee.name, callee.descriptor) == guards::CallPattern::Fit::kNo) return;
    matches.push_back(match);
  };
  if (const auto found = by_name_.find(callee.name); found != by_name_.end()) {
    std::ranges::for_each(found->second, consider);
  }
  for (const char initial : {'*', callee.name.empty() ? '\0' : callee.name[0]}) {
    if (const auto found = by_glob_.find(initial); found != by_glob_.end())
      std::ranges::for_each(found->second, consider);
  }
  std::ranges::sort(matches, {},
                    [](const Match& m) { return std::tuple(!m.event->creates, m.rule, m.event); });
  return matches;
}

uint16_t RuleBook::WasBit(std::string_view type) const {
  const size_t index = std::ranges::find(was_types_, type) - was_types_.begin();
  return index < std::min<size_t>(was_types_.size(), 16) ? 1 << index : 0;
}

std::vector<RuleId> RuleBook::BornBy(std::string_view type) const {
  std::vector<RuleId> rules;
  const auto add = [&](std::string_view name) {
    const auto found = by_type_.find(name);
    if (found == by_type_.end()) return;
    for (const RuleId id : found->second) {
      const bool follows = rules_[id]->any_birth && !rules_[id]->flags.empty();
      if (follows && std::ranges::count(rules, id) == 0) rules.push_back(id);
    }
  };
  add(type);
  std::ranges::for_each(hierarchy_.Ancestors(type), add);
  return rules;
}

RuleSet RuleBook::About(std::string_view type) const {
  RuleSet rules;
  const auto add = [&](std::string_view name) {
    const auto found = by_type_.find(name);
    if (found == by_type_.end()) return;
    for (const RuleId id : found->second) {
      if (!rules_[id]->flags.empty()) rules.Add(id);
    }
  };
  add(type);
  std::ranges::for_each(hierarchy_.Ancestors(type), add);
  return rules;
}

}  // namespace weft::check
