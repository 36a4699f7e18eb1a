#ifndef WEFT_ANALYSIS_CHECK_SYMBOLIC_TRAIL_H_
#define WEFT_ANALYSIS_CHECK_SYMBOLIC_TRAIL_H_

#include <vector>

#include "analysis/check/program/codebase.h"
#include "analysis/check/rules/rule_book.h"
#include "analysis/check/symbolic/state/heap.h"
#include "analysis/violation.h"

namespace weft::check {

// What happened on the paths of one run: a tree of steps, in which a state names its last.
class Trail {
 public:
  struct Step {
    enum class Kind : uint8_t { kBirth, kSet, kBranch, kThrow, kEnter, kValue, kDrop };

    Kind kind = Kind::kBranch;
    Place place;
    Place subject;  // Of `kBirth` and `kSet`: the `origin` of the flags.
    RuleId rule = 0;
    uint32_t detail = 0;  // A flag, or the position of a branch's target.
    Tri value = Tri::kMaybe;
    std::string_view text;  // An exception's class, or a constant.
    uint32_t before = 0;
  };

  // Returns the new last step. 0 stands for none.
  uint32_t Add(uint32_t last, Step step) {
    steps_.emplace_back(step).before = last;
    return steps_.size() - 1;
  }

  // Whether a step after `earlier`, up to `last`, did more than branch or call.
  bool HasEventsSince(uint32_t last, uint32_t earlier) const;

  // Oldest first, the steps that concern the flags from `subject`, since their birth. Of branches,
  // only the latest few in `methods`.
  std::vector<Step> Of(uint32_t last, RuleId rule, Place subject,
                       const std::vector<MethodId>& methods) const;

 private:
  std::vector<Step> steps_ = std::vector<Step>(1);
};

std::vector<ViolationStep> Describe(const std::vector<Trail::Step>& steps, const Codebase& code,
                                    const RuleBook& rules);

}  // namespace weft::check

#endif  // WEFT_ANALYSIS_CHECK_SYMBOLIC_TRAIL_H_
