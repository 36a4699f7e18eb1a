#include "analysis/guards/matcher.h"

#include <algorithm>
#include <optional>

#include "classfile/descriptor.h"
#include "specs/rules/fingerprint.h"

namespace weft::guards {
namespace {

using Fit = CallPattern::Fit;
using Test = Match::Test;
using Types = std::vector<std::string>;

constexpr std::string_view kObject = "java/lang/Object";

bool Lists(const Types& types, std::string_view name) {
  return std::ranges::count(types, name) > 0;
}

bool Extends(std::string_view name, const Types& types, Hierarchy& hierarchy) {
  return std::ranges::any_of(types,
                             [&](const auto& type) { return hierarchy.IsSubtype(name, type); });
}

// Whether only the JDK can extend the types. Buffers have no constructor that others could call.
bool AreSealed(const Types& types, Hierarchy& hierarchy) {
  return std::ranges::all_of(types, [&](const std::string& type) {
    return hierarchy.IsFinal(type) || hierarchy.IsSubtype(type, "java/nio/Buffer");
  });
}

// Empty if no object of the call's class can be of the types.
std::optional<Test> TestOfReceiver(std::string_view owner, const Types& types,
                                   Hierarchy& hierarchy) {
  if (Extends(owner, types, hierarchy)) return Test::kNone;
  if (!hierarchy.IsJdk(owner) && AreSealed(types, hierarchy)) return std::nullopt;
  const bool may_be = !hierarchy.IsJdk(owner) || std::ranges::any_of(types, [&](const auto& type) {
    return !hierarchy.IsJdk(type) || hierarchy.IsSubtype(type, owner);
  });
  return may_be ? std::optional(Test::kReceiver) : std::nullopt;
}

// The same for an object or a call of exactly this class.
std::optional<Test> TestOfClass(std::string_view name, const Types& types, Test otherwise,
                                Hierarchy& hierarchy) {
  if (Extends(name, types, hierarchy)) return Test::kNone;
  return hierarchy.IsJdk(name) || AreSealed(types, hierarchy) ? std::nullopt
                                                              : std::optional(otherwise);
}

// Whether code that takes a `parameter` can use an object of the types as what it is.
bool Exposes(std::string_view parameter, const Types& types, Hierarchy& hierarchy) {
  return std::ranges::any_of(types, [&](const std::string& type) {
    return hierarchy.IsSubtype(parameter, type) || hierarchy.IsSubtype(type, parameter) ||
           (!hierarchy.IsJdk(type) &&
            (parameter == "java/io/Closeable" || parameter == "java/lang/AutoCloseable"));
  });
}

}  // namespace

Matcher::Matcher(std::span<const Rule> rules, const WrapperTable& wrappers)
    : rules_(rules), wrappers_(wrappers) {
  for (uint32_t rule = 0; rule < rules.size(); ++rule) {
    fingerprints_.push_back(FingerprintOf(rules[rule]));
    if (rules[rule].only == Rule::Only::kStatic) continue;
    if (!rules[rule].flags.empty()) stateful_.push_back(rule);
    for (const Event& event : rules[rule].events) {
      const bool is_glob = event.call.name.find_first_of("*?") != std::string::npos;
      (is_glob ? by_glob_ : by_name_[event.call.name]).push_back({.rule = rule, .event = &event});
    }
  }
}

void Matcher::AddEvent(Match match, const Call& call, Hierarchy& hierarchy,
                       std::vector<Match>& matches) const {
  const CallPattern& pattern = match.event->call;
  const Fit fit = pattern.Match(call.callee.name, call.callee.descriptor);
  if (fit == Fit::kNo || !pattern.Admits(call.kind == Call::Kind::kStatic)) return;
  if (call.continues && call.caller.name == call.callee.name &&
      pattern.Match(call.caller.name, call.caller.descriptor) != Fit::kNo &&
      (call.kind != Call::Kind::kChained || Lists(pattern.types, call.caller.owner))) {
    return;
  }
  // A Scanner is an Iterator too, but every loop would pay for asking whether it has one.
  const bool iterates =
      call.callee.owner == "java/util/Iterator" || call.callee.owner == "java/util/Enumeration";
  if (iterates && rules_[match.rule].shipped && !Lists(pattern.types, call.callee.owner)) return;
  std::optional<Test> test;
  if (call.kind == Call::Kind::kInstance) {
    test = TestOfReceiver(call.callee.owner, pattern.types, hierarchy);
    if (test && fit == Fit::kIfBridged) test = Test::kBridged;
  } else if (call.kind != Call::Kind::kStatic) {
    if (Lists(pattern.types, call.callee.owner)) test = Test::kNone;
  } else if (fit == Fit::kExactly) {
    test = TestOfClass(call.callee.owner, pattern.types, Test::kOwner, hierarchy);
  }
  if (!test) return;
  match.test = *test;
  matches.push_back(match);
}

void Matcher::AddBirth(uint32_t rule, const Call& call, Hierarchy& hierarchy,
                       std::vector<Match>& matches) const {
  const Types& types = rules_[rule].types;
  const auto& [owner, name, descriptor] = call.callee;
  std::optional<Test> test;
  if (call.kind == Call::Kind::kNew) {
    test = TestOfClass(owner, types, Test::kResult, hierarchy);
  } else if (const Wrapper* factory = wrappers_.FindCall(owner, name, descriptor)) {
    const std::string_view result = classfile::ClassNameOf(classfile::ShapeOf(descriptor).result);
    if (factory->kind == SiteKind::kReflect && result == kObject) test = Test::kResult;
    if (factory->kind == SiteKind::kFactory)
      test = TestOfClass(result, types, Test::kResult, hierarchy);
  }
  if (test) matches.push_back({rule, *test, &birth_});
}

void Matcher::AddHandOvers(const Call& call, Hierarchy& hierarchy,
                           std::vector<Match>& matches) const {
  const auto parameters = classfile::ParameterTypes(call.callee.descriptor);
  for (size_t i = 0; i < parameters.size(); ++i) {
    const std::string_view type = classfile::ClassNameOf(parameters[i]);
    if (!parameters[i].starts_with('L') || type == kObject || type == "java/lang/String") continue;
    if (!hierarchy.IsOutOfScope(call.callee.owner)) return;
    for (const uint32_t rule : stateful_) {
      const bool described = std::ranges::any_of(matches, [&](const Match& match) {
        return match.rule == rule && match.event != nullptr && match.event != &birth_;
      });
      if (!described && Exposes(type, rules_[rule].types, hierarchy)) {
        matches.push_back({.rule = rule, .handed_over = static_cast<int>(i)});
      }
    }
  }
}

std::vector<Match> Matcher::Find(const Call& call, Hierarchy& hierarchy) const {
  std::vector<Match> matches;
  const std::string_view name = call.callee.name;
  if (call.callee.owner.starts_with('[') || name.starts_with("lambda$") ||
      name.starts_with("access$")) {
    return matches;
  }
  if (const auto named = by_name_.find(name); named != by_name_.end()) {
    for (const Match& match : named->second) AddEvent(match, call, hierarchy, matches);
  }
  for (const Match& match : by_glob_) AddEvent(match, call, hierarchy, matches);
  for (const uint32_t rule : stateful_) {
    const bool created = std::ranges::any_of(
        matches, [&](const Match& match) { return match.rule == rule && match.event->creates; });
    if (rules_[rule].any_birth && !created) AddBirth(rule, call, hierarchy, matches);
  }
  // Within a rule, the events keep their order.
  std::ranges::stable_sort(matches, [](const Match& a, const Match& b) {
    return std::tuple(!a.event->creates, a.rule, a.event) <
           std::tuple(!b.event->creates, b.rule, b.event);
  });
  AddHandOvers(call, hierarchy, matches);
  return matches;
}

}  // namespace weft::guards
