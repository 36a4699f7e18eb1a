#ifndef WEFT_WEAVER_GUARDS_GUARD_PLAN_H_
#define WEFT_WEAVER_GUARDS_GUARD_PLAN_H_

#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <vector>

#include "absl/status/statusor.h"
#include "analysis/guards/confinement.h"
#include "analysis/guards/matcher.h"
#include "analysis/site.h"
#include "classfile/bootstrap_methods.h"
#include "classfile/code.h"
#include "weaver/classes/woven_guard.h"
#include "weaver/guards/routines.h"

// Chooses the calls of a method that get guards. It changes nothing.
namespace weft::guards {

struct PlannedGuard {
  WovenGuard guard;  // Without its id.
  uint16_t index = 0;
  bool is_reference = false;       // An `invokedynamic`, whose calls come later.
  bool left_on_stack = false;      // A new object is on top of the stack when the call returns.
  std::optional<size_t> confined;  // The object whose state it takes or makes.
};

struct GuardPlan {
  std::vector<PlannedGuard> guards;
  std::vector<Confined> confined;
  std::set<uint32_t> unguarded_rules;  // Those of its serializable method references.
  int removed = 0;  // Guards that a proof made needless. A guard is one rule at one call.
};

struct GuardOptions {
  const Matcher& matcher;
  Routines& routines;
  Hierarchy& hierarchy;
};

absl::StatusOr<GuardPlan> PlanGuards(const classfile::ClassFile& file,
                                     const classfile::Member& method, const classfile::Code& code,
                                     const std::vector<classfile::BootstrapMethod>& bootstraps,
                                     const GuardOptions& options, std::span<const Proof> proofs);

}  // namespace weft::guards

#endif  // WEFT_WEAVER_GUARDS_GUARD_PLAN_H_
