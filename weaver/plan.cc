#include "weaver/plan.h"

#include <algorithm>
#include <array>
#include <utility>

#include "absl/strings/str_cat.h"
#include "base/status_macros.h"
#include "classfile/descriptor.h"
#include "weaver/recursion.h"

namespace weft {
namespace {

using classfile::Instruction;

// The JDK's final classes that the wrapper tables mention. A call on one needs no check of its
// receiver, and a result of one has no other class.
bool IsKnownFinal(std::string_view name) {
  static constexpr std::array<std::string_view, 14> kNames = {"java/lang/Character",
                                                              "java/lang/Class",
                                                              "java/lang/Double",
                                                              "java/lang/Float",
                                                              "java/lang/Integer",
                                                              "java/lang/Long",
                                                              "java/lang/Short",
                                                              "java/lang/String",
                                                              "java/lang/StringBuffer",
                                                              "java/lang/StringBuilder",
                                                              "java/lang/reflect/Constructor",
                                                              "java/util/Optional",
                                                              "java/util/UUID",
                                                              "java/util/regex/Pattern"};
  return std::ranges::find(kNames, name) != kNames.end();
}

bool IsPrimitiveArray(std::string_view type) { return type.size() == 2 && type.front() == '['; }

class Planner {
 public:
  Planner(const classfile::ClassFile& file, const WrapperTable& wrappers,
          const PlanOptions& options)
      : file_(file),
        options_(options),
        finder_(file, wrappers),
        spared_(options.spare_recursion ? RecursiveMethods(file) : std::vector<bool>()) {}

  ClassPlan Run() && {
    for (size_t method = 0; method < file_.methods.size(); ++method) {
      const absl::Status status = AddMethod(method);
      if (status.ok()) continue;
      Skip(file_.methods[method], status.message());
      for (uint32_t rule = 0;
           options_.guards != nullptr && rule < options_.guards->matcher.rules().size(); ++rule)
        plan_.unguarded_rules.insert(rule);
    }
    return std::move(plan_);
  }

 private:
  void Skip(const classfile::Member& method, std::string_view reason) {
    plan_.skipped.push_back({classfile::JavaName(file_.Name()),
                             classfile::ToUtf8(file_.pool.Utf8(method.name)), std::string(reason)});
  }

  absl::Status AddMethod(size_t position) {
    const classfile::Member& method = file_.methods[position];
    WEFT_ASSIGN_OR_RETURN(std::optional<classfile::Code> code, classfile::Code::Of(file_, method));
    if (!code) return absl::OkStatus();
    std::vector<CodeSite> sites = finder_.Find(*code);
    std::erase_if(sites, [&](const CodeSite& site) {
      return options_.wanted && !options_.wanted(file_.pool.Utf8(method.name), site);
    });
    if (!sites.empty() && !spared_.empty() && spared_[position]) {
      Skip(method,
           "it calls itself, and running threads have no stack to spare; its objects count as "
           "indirect");
      sites.clear();
    }
    Constructions constructions;
    if (std::optional<Constructions> known = finder_.TakeConstructions()) {
      constructions = *std::move(known);
    } else if (std::ranges::count(sites, SiteKind::kNew, &CodeSite::kind) > 0) {
      WEFT_ASSIGN_OR_RETURN(constructions, FindConstructions(*code, file_.pool));
    }
    std::vector<PlannedSite> planned;
    planned.reserve(sites.size());
    for (CodeSite& site : sites) {
      const Instruction& instruction = code->instructions[site.index];
      if (site.constructor_reference && !IsPlainReference(instruction)) {
        Skip(method, "the objects of a serializable or capturing Foo::new count as indirect");
        continue;
      }
      PlannedSite& next = planned.emplace_back(ChooseProbe(site, instruction));
      const std::vector<Construction>& calls = constructions.calls;
      next.constructions.assign(
          std::ranges::lower_bound(calls, site.index, {}, &Construction::allocation),
          std::ranges::upper_bound(calls, site.index, {}, &Construction::allocation));
      next.site.line = code->LineAt(instruction.offset, file_);
      next.site.type = std::move(site.type);
      plan_.ids += next.site.ids;
    }
    guards::GuardPlan guards;
    if (options_.guards != nullptr) {
      WEFT_ASSIGN_OR_RETURN(guards, PlanGuards(file_, method, *code, finder_.bootstraps(),
                                               *options_.guards, options_.proofs));
      plan_.guards_removed += guards.removed;
      for (const guards::PlannedGuard& next : guards.guards) plan_.ids += next.guard.ids;
      if (!guards.unguarded_rules.empty())
        Skip(method, "calls through a serializable method reference are not guarded");
      plan_.unguarded_rules.merge(guards.unguarded_rules);
    }
    if (!planned.empty() || !guards.guards.empty()) {
      plan_.methods.push_back({position, *std::move(code), std::move(planned), std::move(guards)});
    }
    return absl::OkStatus();
  }

  bool IsPlainReference(const Instruction& call) const {
    const auto& bootstrap = finder_.bootstraps()[file_.pool.BootstrapOf(call.operand)];
    return file_.pool.MethodHandle(bootstrap.handle).member.name == "metafactory" &&
           bootstrap.arguments.size() == 3 &&
           file_.pool.Member(call.operand).descriptor.starts_with("()");
  }

  PlannedSite ChooseProbe(const CodeSite& site, const Instruction& instruction) const {
    PlannedSite planned{{.kind = site.kind, .bci = instruction.offset}, site.index};
    Probe& probe = planned.site.probe;
    if (site.constructor_reference) {
      probe = Probe::kConstructorReference;
    } else if (site.kind == SiteKind::kMultiArray) {
      probe = Probe::kMultiArray;
      planned.site.ids = std::max<uint8_t>(instruction.dimensions, 1);
    } else if (site.wrapper != nullptr) {
      ChooseForCall(site, instruction, planned);
    } else if (site.kind == SiteKind::kClone) {
      probe = IsPrimitiveArray(site.type) ? Probe::kArray : Probe::kResult;
    } else if (site.kind == SiteKind::kConcat) {
      probe = site.type == "java/lang/String" ? Probe::kValue : Probe::kResult;
    } else {
      probe = site.kind == SiteKind::kArray ? Probe::kArray : Probe::kObject;
    }
    return planned;
  }

  void ChooseForCall(const CodeSite& site, const Instruction& call, PlannedSite& planned) const {
    const classfile::MemberRef callee = file_.pool.Member(call.operand);
    const bool known = IsKnownFinal(callee.owner);
    const bool is_virtual = !known && (call.opcode == classfile::kInvokevirtual ||
                                       call.opcode == classfile::kInvokeinterface);
    if (is_virtual) planned.site.virtual_call = absl::StrCat(callee.name, callee.descriptor);
    // An instance of `Class` has no one size.
    const bool one_class = IsKnownFinal(site.type) && site.type != "java/lang/Class";
    planned.site.probe = one_class && !is_virtual ? Probe::kValue : Probe::kResult;
    const bool may_return_receiver =
        known ? callee.owner == site.type : site.kind != SiteKind::kClone;
    planned.passes_receiver =
        call.opcode != classfile::kInvokestatic && (is_virtual || may_return_receiver);
  }

  const classfile::ClassFile& file_;
  const PlanOptions& options_;
  SiteFinder finder_;
  const std::vector<bool> spared_;  // By method; empty if none is.
  ClassPlan plan_;
};

}  // namespace

ClassPlan PlanClass(const classfile::ClassFile& file, const WrapperTable& wrappers,
                    const PlanOptions& options) {
  return Planner(file, wrappers, options).Run();
}

}  // namespace weft
