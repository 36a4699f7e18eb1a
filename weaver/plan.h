#ifndef WEFT_WEAVER_PLAN_H_
#define WEFT_WEAVER_PLAN_H_

#include <functional>
#include <optional>
#include <set>
#include <string_view>
#include <vector>

#include "analysis/site.h"
#include "analysis/sites/constructions.h"
#include "analysis/sites/site_finder.h"
#include "classfile/class_file.h"
#include "classfile/code.h"
#include "specs/wrappers/wrapper_table.h"
#include "weaver/classes/woven_class.h"
#include "weaver/guards/guard_plan.h"

// Chooses where a class gets probes, and which. It changes nothing.
namespace weft {

struct PlannedSite {
  WovenSite site;  // Without its id and its place after weaving.
  uint16_t index = 0;
  bool passes_receiver = false;
  std::vector<Construction> constructions;  // Of a `new`.
};

struct MethodPlan {
  size_t method = 0;  // Its position in the class.
  classfile::Code code;
  std::vector<PlannedSite> sites;
  guards::GuardPlan guards;
};

struct ClassPlan {
  std::vector<MethodPlan> methods;
  std::vector<Skipped> skipped;
  uint32_t ids = 0;  // How many its sites and guards need.
  int guards_removed = 0;
  std::set<uint32_t> unguarded_rules;
};

struct PlanOptions {
  // Whether a site gets a probe. Without it, all do.
  std::function<bool(std::string_view method, const CodeSite&)> wanted;
  const guards::GuardOptions* guards = nullptr;
  std::span<const Proof> proofs;  // About this very class.
  // Whether methods that call themselves get no probes, which would make their frames larger.
  bool spare_recursion = false;
};

ClassPlan PlanClass(const classfile::ClassFile& file, const WrapperTable& wrappers,
                    const PlanOptions& options);

}  // namespace weft

#endif  // WEFT_WEAVER_PLAN_H_
