#ifndef WEFT_WEAVER_GUARDS_ROUTINE_H_
#define WEFT_WEAVER_GUARDS_ROUTINE_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/guards/matcher.h"
#include "specs/rules/rule.h"

// A guarded call is woven as calls to a routine: a generated class in `java.lang` with the methods
//
//   before([receiver,] [arguments...,] [state,] int site)
//   after([result,] [receiver,] [arguments...,] [state,] int site)
//
// Calls that look alike to the rules share one. `state` is that of a confined receiver; at the
// object's birth, `after` returns it instead.
namespace weft::guards {

// All that a routine's code depends on.
struct GuardedCall {
  Call::Kind kind = Call::Kind::kInstance;
  std::string descriptor;  // With every class erased to `Object`.
  std::vector<Match> matches;
  std::vector<const Expr*> facts;  // Those that the calling method makes true.
  // The rule whose state is kept in a local of the caller, for the receiver or for the result.
  std::optional<uint32_t> local_rule;
  bool local_is_born = false;

  bool constructs() const { return kind == Call::Kind::kNew || kind == Call::Kind::kChained; }
};

// What a routine asks the agent about a class. Each site has an id for each, after its own.
struct Question {
  enum class Kind : uint8_t {
    kSubtype,          // Of one of `names`.
    kBridged,          // That, with a bridge that fits `pattern`.
    kField,            // Where is the field `names[0]`?
    kPlainCollection,  // Does its size run only the JDK's code?
    kPredicate,        // Not about a class: the id stands for `predicate`.
  };

  Kind kind = Kind::kSubtype;
  std::vector<std::string> names;  // In the class file's form.
  const CallPattern* pattern = nullptr;
  const Predicate* predicate = nullptr;
};

struct RoutineCheck {
  const Rule* rule = nullptr;
  const Check* check = nullptr;
  const Flag* blamed = nullptr;  // The flag whose word comes with a breach.
  bool precedes_call = true;
};

struct Routine {
  // Which of its optional parameters a method has.
  struct Method {
    std::string descriptor;  // Empty if the routine has no such method.
    bool result = false;
    bool receiver = false;  // Or the class that a static call names; or the constructed object.
    bool arguments = false;
    bool state = false;
  };

  GuardedCall call;
  std::string class_name;
  std::string bytes;  // Empty if the rules are too large for one method.
  Method before;
  Method after;
  std::vector<Question> questions;
  std::vector<RoutineCheck> checks;
};

}  // namespace weft::guards

#endif  // WEFT_WEAVER_GUARDS_ROUTINE_H_
