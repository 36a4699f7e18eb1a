#ifndef WEFT_SPECS_CRYSL_SYNTAX_H_
#define WEFT_SPECS_CRYSL_SYNTAX_H_

#include <optional>
#include <string>
#include <vector>

#include "specs/crysl/labels.h"
#include "specs/crysl/order.h"
#include "specs/rules/call_pattern.h"
#include "specs/rules/expr.h"

// A CrySL file, parsed. Its expressions are the model's, but not yet about any one call: a
// `kArgument` is one of `variables`, and a `kFlag` is `callTo` of the label in its `text`.
namespace weft::crysl {

inline constexpr int kNoVariable = -1;

struct Variable {
  std::string name;
  std::string type;
};

struct Call {
  int line = 0;
  guards::CallPattern pattern;
  std::vector<int> arguments;  // Variables.
  int result = kNoVariable;
  std::vector<int> throws;  // Exceptions.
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
  std::string loss;  // Why a part of it was read as unknown; or empty.
};

struct Promise : Clause {
  bool holds = true;
  std::optional<guards::Expr> when;
  std::optional<std::vector<int>> after;  // Events; without them, in every accepting state.
};

struct Syntax {
  std::string type;  // As `a/B$C`.
  int line = 0;
  std::vector<Variable> variables;
  std::vector<Call> events;
  Labels labels;                        // Of events.
  std::vector<std::string> exceptions;  // As `a/B$C`.
  std::vector<Forbidden> forbidden;
  std::optional<Automaton> order;
  std::string order_text;
  int order_line = 0;
  std::vector<Clause> clauses;
  std::vector<Promise> promises;
  std::vector<std::string> weaknesses;  // With the vulnerabilities.
  std::vector<std::string> references;
};

}  // namespace weft::crysl

#endif  // WEFT_SPECS_CRYSL_SYNTAX_H_
