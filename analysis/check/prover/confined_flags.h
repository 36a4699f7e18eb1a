#ifndef WEFT_ANALYSIS_CHECK_PROVER_CONFINED_FLAGS_H_
#define WEFT_ANALYSIS_CHECK_PROVER_CONFINED_FLAGS_H_

#include <map>
#include <set>
#include <vector>

#include "analysis/check/prover/prover.h"
#include "analysis/check/symbolic/evaluator.h"

namespace weft::check {

using MatchesByCall = std::map<uint32_t, std::vector<guards::Match>>;

// Whether a condition holds at run time whatever is unknown now.
bool IsProved(Evaluator& evaluator, const guards::Expr& condition);

// Adds all guards of each object that stays in the method, and whose checks hold on every path.
void ProveConfined(const World& world, MethodId method, const MatchesByCall& calls,
                   guards::Hierarchy& hierarchy, guards::CallFacts& facts, std::set<Guard>& proved);

}  // namespace weft::check

#endif  // WEFT_ANALYSIS_CHECK_PROVER_CONFINED_FLAGS_H_
