#include "weaver/weaver.h"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "absl/status/statusor.h"
#include "base/status_macros.h"
#include "classfile/bootstrap_methods.h"
#include "classfile/descriptor.h"
#include "classfile/edit/code_editor.h"
#include "weaver/classes/hooks.h"
#include "weaver/guards/guard_writer.h"
#include "weaver/probe_writer.h"

namespace weft {
namespace {

// Gives each method reference that has a probe, a guard or both to Weft's own bootstrap method.
void RelinkReferences(classfile::ConstantPool& pool, const MethodPlan& plan,
                      classfile::CodeEditor& editor,
                      std::vector<classfile::BootstrapMethod>& bootstraps) {
  std::map<uint16_t, std::array<uint32_t, 2>> ids;  // The site's and the guard's, by instruction.
  for (const PlannedSite& planned : plan.sites) {
    if (planned.site.probe == Probe::kConstructorReference) ids[planned.index][0] = planned.site.id;
  }
  for (const guards::PlannedGuard& planned : plan.guards.guards) {
    if (planned.is_reference) ids[planned.index][1] = planned.guard.id;
  }
  for (const auto& [index, both] : ids) {
    const uint16_t constant = plan.code.instructions[index].operand;
    classfile::BootstrapMethod bootstrap = bootstraps[pool.BootstrapOf(constant)];
    bootstrap.handle = pool.AddStaticMethodHandle(hooks::kReference);
    for (const uint32_t id : both)
      bootstrap.arguments.push_back(pool.AddInteger(static_cast<int32_t>(id)));
    bootstraps.push_back(std::move(bootstrap));
    const classfile::MemberRef call = pool.Member(constant);
    editor.Replace(index, classfile::Assembler(pool)
                              .InvokeDynamic(bootstraps.size() - 1, call.name, call.descriptor)
                              .Take());
  }
}

absl::StatusOr<WovenMethod> WeaveMethod(classfile::ClassFile& file, MethodPlan& plan,
                                        bool keep_compilable, HookConstants& hooks,
                                        std::vector<classfile::BootstrapMethod>& bootstraps) {
  classfile::Member& method = file.methods[plan.method];
  classfile::CodeEditor editor(file, method, plan.code);
  guards::GuardWriter guard_writer(file.pool, plan.code, plan.guards, editor);
  for (const guards::PlannedGuard& guard : plan.guards.guards) {
    if (!guard.is_reference) guard_writer.WriteCall(guard);
  }
  ProbeWriter writer(file.pool, hooks, plan.code, editor);
  for (const PlannedSite& site : plan.sites) writer.Write(site);
  RelinkReferences(file.pool, plan, editor, bootstraps);
  WEFT_ASSIGN_OR_RETURN(classfile::EditedCode edited, editor.Apply());

  WovenMethod woven{std::string(file.pool.Utf8(method.name)),
                    std::string(file.pool.Utf8(method.descriptor)), edited.layout.start.back(),
                    static_cast<uint16_t>(plan.method)};
  // A guard that is left out could make others see violations that never were.
  if (keep_compilable && plan.guards.guards.empty() && woven.name != "<clinit>" &&
      woven.code_length > kLongestCompiledMethod &&
      plan.code.bytecode.size() <= kLongestCompiledMethod) {
    return absl::ResourceExhaustedError(
        "probes would make it too long for the JIT to compile; --track exact weaves it anyway");
  }
  woven.sites.reserve(plan.sites.size());
  woven.hook_calls.reserve(writer.probed().size());
  for (PlannedSite& planned : plan.sites) {
    planned.site.woven_bci = edited.layout.own[planned.index];
    if (planned.site.probe == Probe::kConstructorReference) {
      woven.hook_calls.push_back(planned.site.woven_bci);
    }
    woven.sites.push_back(std::move(planned.site));
  }
  for (guards::PlannedGuard& planned : plan.guards.guards)
    woven.guards.push_back(std::move(planned.guard));
  for (const size_t index : writer.probed()) {
    woven.hook_calls.push_back(edited.layout.start[index + 1] -
                               classfile::kOpcodes[classfile::kInvokestatic].length);
  }
  file.SetAttribute(method.attributes, "Code", std::move(edited.attribute));
  return woven;
}

void AddRules(const MethodPlan& plan, std::set<uint32_t>& rules) {
  for (const guards::PlannedGuard& planned : plan.guards.guards) {
    for (const guards::Match& match : planned.guard.routine->call.matches) rules.insert(match.rule);
  }
}

bool CallsHooks(const classfile::ClassFile& file, const classfile::Member& method) {
  const auto code = classfile::Code::Of(file, method);
  if (!code.ok() || !code->has_value()) return false;
  return std::ranges::any_of((*code)->instructions, [&](const classfile::Instruction& call) {
    return call.opcode == classfile::kInvokestatic &&
           file.pool.Member(call.operand).owner.starts_with(hooks::kPrefix);
  });
}

}  // namespace

WeaveResult Weave(classfile::ClassFile file, ClassPlan plan, const WeaveOptions& options) {
  WeaveResult result{.woven = {std::string(file.Name())}, .skipped = std::move(plan.skipped)};
  result.woven.guards_removed = plan.guards_removed;
  result.woven.unguarded_rules = std::move(plan.unguarded_rules);
  result.woven.inlined_lines = file.inlined_lines;
  if (plan.methods.empty()) return result;
  std::vector<classfile::BootstrapMethod> bootstraps = ReadBootstrapMethods(file);
  const size_t own_bootstraps = bootstraps.size();
  HookConstants hooks;
  result.woven.methods.reserve(plan.methods.size());
  uint32_t next_id = options.first_id;
  for (MethodPlan& method : plan.methods) {
    for (PlannedSite& planned : method.sites) {
      planned.site.id = std::exchange(next_id, next_id + planned.site.ids);
    }
    for (guards::PlannedGuard& planned : method.guards.guards) {
      planned.guard.id = std::exchange(next_id, next_id + planned.guard.ids);
    }
    absl::StatusOr<WovenMethod> woven =
        WeaveMethod(file, method, options.keep_compilable, hooks, bootstraps);
    if (woven.ok()) {
      result.woven.methods.push_back(*std::move(woven));
    } else {
      AddRules(method, result.woven.unguarded_rules);
      result.skipped.push_back({classfile::JavaName(file.Name()),
                                classfile::ToUtf8(file.pool.Utf8(file.methods[method.method].name)),
                                std::string(woven.status().message())});
    }
  }
  if (bootstraps.size() > own_bootstraps) SetBootstrapMethods(file, bootstraps);
  if (file.pool.overflowed() || bootstraps.size() > UINT16_MAX) {
    for (const MethodPlan& method : plan.methods) AddRules(method, result.woven.unguarded_rules);
    result.woven.methods.clear();
    result.skipped = {{classfile::JavaName(file.Name()), "", "its constant pool is full"}};
  }
  if (!result.woven.methods.empty()) result.bytes = file.Write();
  return result;
}

bool IsWoven(const classfile::ClassFile& file) {
  bool names_hooks = false;
  for (size_t index = 1; index < file.pool.size() && !names_hooks; ++index) {
    names_hooks = file.pool.ClassName(index).starts_with(hooks::kPrefix);
  }
  // A class that was woven and then restored keeps the constants.
  return names_hooks && std::ranges::any_of(file.methods, [&](const classfile::Member& method) {
           return CallsHooks(file, method);
         });
}

}  // namespace weft
