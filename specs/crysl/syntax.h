#ifndef WEFT_SPECS_CRYSL_SYNTAX_H_
#define WEFT_SPECS_CRYSL_SYNTAX_H_

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "specs/crysl/order.h"
#include "specs/guards/call_pattern.h"
#include "specs/guards/expr.h"

// A CrySL file, parsed. Its expressions are the model's, but not yet about any one call: a
// `kArgument` is one of `variables`, and a `kFlag` is `callTo` of the label in its `text`.
namespace weft::crysl {

inline constexpr int kNoVariable = -1;

struct Variable {
  std::string name;
  std::string type;
};

struct Call {
  std::string label;
  int line = 0;
  guards::CallPattern pattern;
  std::vector<int> arguments;  // Variables.
  int result = kNoVariable;
};

struct Forbidden {
  int line = 0;
  guards::CallPattern pattern;
  std::string instead;  // A label, or empty.
};

// Of CONSTRAINTS or REQUIRES, or a predicate of ENSURES or NEGATES.
struct Clause {
  int line = 0;
  std::string text;
  guards::Expr condition;
};

struct Promise : Clause {
  bool holds = true;
  std::vector<int> after;  // Events; none for every accepting state.
};

struct Syntax {
  std::string type;  // As `a/B$C`.
  int line = 0;
  std::vector<Variable> variables;
  std::vector<Call> events;
  std::map<std::string, std::vector<int>, std::less<>> labels;  // Each with its events.
  std::vector<Forbidden> forbidden;
  std::optional<Automaton> order;
  std::string order_text;
  std::vector<Clause> clauses;
  std::vector<Promise> promises;
};

}  // namespace weft::crysl

#endif  // WEFT_SPECS_CRYSL_SYNTAX_H_
