#include "specs/crysl/case_splits.h"

#include <algorithm>

#include "specs/crysl/binder.h"
#include "specs/rules/build_expr.h"

namespace weft::crysl {
namespace {

using guards::Expr;
using Op = Expr::Op;

// Whether it asks for the type of something that one of the events is given.
bool TestsTypeAt(const Expr& premise, const std::vector<int>& events, const Syntax& syntax) {
  return premise.Any([&](const Expr& part) {
    return part.op == Op::kInstanceOf && part.operands[0].op == Op::kArgument &&
           std::ranges::any_of(events, [&](int event) {
             return std::ranges::count(syntax.events[event].arguments, part.operands[0].index) > 0;
           });
  });
}

}  // namespace

// `a => b` was read as `!a || b`, so the one without the call is `callTo[L] || b`.
std::vector<Clause> ClausesOfCaseSplits(const Syntax& syntax) {
  std::vector<Clause> implied;
  for (const Clause& without : syntax.clauses) {
    if (without.condition.op != Op::kOr || without.condition.operands[0].op != Op::kFlag) continue;
    const std::vector<int>& events = syntax.labels.ItemsOf(without.condition.operands[0].text);
    Expr any = without.condition.operands[1];
    const std::set<int> variables = Binder::VariablesOf(any);
    int cases = 0;
    for (const Clause& other : syntax.clauses) {
      const std::vector<Expr>& sides = other.condition.operands;
      if (other.condition.op != Op::kOr || sides[0].op != Op::kNot ||
          !TestsTypeAt(sides[0], events, syntax) || Binder::VariablesOf(sides[1]) != variables)
        continue;
      any = Apply(Op::kOr, std::move(any), sides[1]);
      ++cases;
    }
    if (cases < 2 || variables.empty()) continue;
    const size_t arrow = without.text.find("=> ");
    implied.push_back({without.line,
                       without.text.substr(arrow == std::string::npos ? 0 : arrow + 3),
                       std::move(any)});
  }
  return implied;
}

}  // namespace weft::crysl
