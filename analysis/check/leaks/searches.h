#ifndef WEFT_ANALYSIS_CHECK_LEAKS_SEARCHES_H_
#define WEFT_ANALYSIS_CHECK_LEAKS_SEARCHES_H_

#include <span>
#include <utility>
#include <vector>

#include "analysis/check/leaks/leak.h"
#include "analysis/check/leaks/roots.h"

namespace weft::check {

using Leaks = std::vector<std::pair<RuleId, Leak>>;

struct Searched {
  Leaks leaks;
  std::vector<MethodId> skipped;  // As too complex.
};

// The rules that no guard can state, since they hang on what the rest of the program does. Each
// runs only if a `[[search]]` of its name is among the rules.
class Searches {
 public:
  explicit Searches(const World& world) : world_(world) {}

  // Also lists the class's `roots`. Many threads may call it.
  Searched InClass(const ClassInfo& owner, std::vector<Root>& roots) const;
  // With the roots of all classes.
  Searched InProgram(std::span<const Root> roots) const;

 private:
  RuleId RuleNamed(std::string_view name) const;

  const World& world_;
  const RuleId growth_ = RuleNamed("only-grows");
  const RuleId listener_ = RuleNamed("listener");
  const RuleId thread_local_ = RuleNamed("thread-local");
  const RuleId lock_ = RuleNamed("unreleased-lock");
  const RuleId hash_key_ = RuleNamed("hash-key");
};

}  // namespace weft::check

#endif  // WEFT_ANALYSIS_CHECK_LEAKS_SEARCHES_H_
