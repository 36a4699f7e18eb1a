#ifndef WEFT_SPECS_RULES_RULE_H_
#define WEFT_SPECS_RULES_RULE_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "specs/rules/call_pattern.h"
#include "specs/rules/expr.h"
#include "specs/spec_class.h"

// The one model of an API rule. TOML, CrySL and Java spec classes are read into it, and the weaver
// and the static checker know nothing else.
namespace weft::guards {

inline constexpr size_t kMostFlags = 64;

// A piece of state that a rule keeps for each object, by identity.
struct Flag {
  enum class Type : uint8_t {
    kBool,
    kNumber,  // Whole, and of 32 bits; any other value is stored as unknown.
    kText,
    kLink,  // Leads to another object's flags, without keeping that object alive.
  };

  std::string name;
  Type type = Type::kBool;
  Expr
      initial;  // A literal, or unknown. An object whose birth was not seen has only unknown flags.
  bool set_once = false;  // Only an object's first call sets it, so unseen code leaves it alone.
};

struct Check {
  Expr condition;
  std::string message;  // What is wrong if it is false: a clause, without the place.
  // The breach is one of state or order, and not of the call's own arguments or the target's
  // fields.
  bool of_state = false;
  std::string origin;  // `file:line`; empty if the event's will do.
};

struct Effect {
  enum class Kind : uint8_t {
    kSet,    // `target` is a `kFlag`. A link is set to an object, or to another link.
    kShare,  // From now on the subject has the very flags of `value`, an object; or none, like it.
    kMark,   // `target` is a `kMarked`, which becomes `value`: true, false or unknown.
  };

  Kind kind = Kind::kSet;
  Expr target;
  Expr value;
  std::string origin;  // As for a check.
};

// What a rule says of some calls. Its subject is the receiver, unless it creates.
//
// Before a call, each matching event's `checks` run up to the first that is false, and then each
// one's `before`. After a normal return, each one's `ensures` and then its effects follow. Effects
// are carried out in order, so a later one sees an earlier one.
struct Event {
  std::string origin;  // `file:line`.
  CallPattern call;
  // The subject is the result, or the constructed object, and starts with the initial flags unless
  // it has some already. Before the call, its flags are unknown.
  bool creates = false;

  std::vector<Check> checks;  // A forbidden call has one that is `false`.
  std::vector<Effect> before;
  std::vector<Check> ensures;
  // Chooses between the two lists. If it is unknown, so is all that either would set.
  std::optional<Expr> when;
  std::vector<Effect> then;
  std::vector<Effect> otherwise;

  // Only static analysis checks these two.
  // Unless it holds before the call, the result may be null, and must be tested before it is used.
  std::optional<Check> not_null;
  // The message for an implementation of the method that neither throws nor returns false.
  std::optional<Check> must_refuse;
};

// Calls `visit` for each of an event's expressions that are evaluated before the call, or after it.
template <typename Visit>
void ForEachExpr(const Event& event, bool after, const Visit& visit) {
  for (const Check& check : after ? event.ensures : event.checks) visit(check.condition);
  const auto visit_all = [&](const std::vector<Effect>& effects) {
    for (const Effect& effect : effects) {
      visit(effect.target);
      visit(effect.value);
    }
  };
  visit_all(after ? event.then : event.before);
  if (!after) return;
  visit_all(event.otherwise);
  if (event.when) visit(*event.when);
}

inline bool ActsBefore(const Event& event) {
  return !event.checks.empty() || !event.before.empty();
}
inline bool ActsAfter(const Event& event) {
  return event.creates || !event.ensures.empty() || !event.then.empty() || !event.otherwise.empty();
}

// A method of a Java spec class.
struct Predicate {
  std::string owner;
  std::string name;
  std::string descriptor;
  std::shared_ptr<const std::vector<SpecClass>> classes;  // With `owner`, and those nested in it.
};

struct Rule {
  // Who checks it. A pack may give one name to a pair of rules, each suited to its checker.
  enum class Only : uint8_t { kBoth, kStatic, kRuntime };
  enum class Rank : uint8_t { kHigh, kMedium, kLow };
  // Which results share an object's flags, by the models of library methods.
  enum class Follows : uint8_t { kNothing, kWrappers, kViews };

  std::string name;
  std::string origin;  // `file:line`; for a shipped pack, its name stands for the file.
  std::string reason;  // Sentences; either may be empty.
  std::string fix;
  Only only = Only::kBoth;
  Rank rank = Rank::kMedium;
  bool shipped = false;
  Follows follows = Follows::kNothing;
  // It has no events, and stands for the search of its name in analysis/check/leaks.
  bool searched = false;
  // It may name methods that its classes lack, as published CrySL rules do.
  bool loose_methods = false;

  std::vector<std::string> types;  // As `a/B$C`.
  std::vector<Flag> flags;
  // Every `new` of the types or their subtypes, and every factory of the wrapper table that returns
  // one, is a birth too. Effects then also give flags to objects first met in mid-life. If false,
  // only objects that an event created or linked to have flags.
  bool any_birth = true;
  std::vector<Event> events;
  // Over flags alone. They must hold once every object that shares the flags has been dropped.
  std::vector<Check> at_end;
  bool ends_on_exception = true;  // If false, static analysis excuses a path with an exception.
  std::vector<Predicate> predicates;

  // Sentences for the user on clauses that have no expression at run time,
  std::vector<std::string> caveats;
  std::vector<std::string> omissions;  // and on what static analysis leaves out too.
};

}  // namespace weft::guards

#endif  // WEFT_SPECS_RULES_RULE_H_
