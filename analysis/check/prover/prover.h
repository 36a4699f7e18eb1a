#ifndef WEFT_ANALYSIS_CHECK_PROVER_PROVER_H_
#define WEFT_ANALYSIS_CHECK_PROVER_PROVER_H_

#include <map>
#include <mutex>
#include <set>
#include <vector>

#include "analysis/check/symbolic/run.h"
#include "analysis/guards/matcher.h"

namespace weft::check {

// A rule at the call with this position in its method.
using Guard = std::pair<RuleId, uint32_t>;

// Finds the guards that cannot change a verdict. Unlike a run it makes no guess, and looks at one
// method alone. There are three proofs:
//
// - No class that the call can reach is of the rule's types. This takes the codebase to hold every
//   class that joins two of its types.
// - The call changes no flag, and its checks hold of its constants.
// - The object never leaves its method, and every check of its flags holds on every path.
//
// Many threads may share one.
class Prover {
 public:
  Prover(const World& world, const guards::Matcher& matcher);

  std::set<Guard> Prove(MethodId method) const;

 private:
  bool CanMatch(const guards::Match& match, const guards::Call& call) const;

  const World& world_;
  const guards::Matcher& matcher_;
  // For each type of the rules, the types that a known class has besides it.
  absl::flat_hash_map<std::string_view, absl::flat_hash_set<std::string_view>> joined_with_;
};

}  // namespace weft::check

#endif  // WEFT_ANALYSIS_CHECK_PROVER_PROVER_H_
