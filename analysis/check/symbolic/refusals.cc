#include "analysis/check/symbolic/refusals.h"

#include <algorithm>

namespace weft::check {
namespace {

// Any call but for logging might throw.
bool AcceptsEverything(const World& world, MethodId id) {
  const MethodInfo& method = world.code[id];
  if (!method.code || method.has_throw) return false;
  const std::vector<classfile::Instruction>& instructions = method.code->instructions;
  for (uint32_t index = 0; index < instructions.size(); ++index) {
    const classfile::Opcode op = instructions[index].opcode;
    const bool returns = op == classfile::kIreturn ||
                         (op == classfile::kGoto &&
                          instructions[instructions[index].operand].opcode == classfile::kIreturn);
    if (returns && (index == 0 || instructions[index - 1].opcode != classfile::kIconst1))
      return false;
    const Callee* callee = classfile::IsInvoke(op) ? world.graph.CalleeAt({id, index}) : nullptr;
    if (callee == nullptr || !method.descriptor.ends_with('V')) continue;
    const std::string_view owner = callee->ref.owner;
    const bool logs = (owner.starts_with("java/lang/") && !callee->model().Has(Does::kCalls)) ||
                      owner == "java/io/PrintStream" || IsOfKind(ClassKind::kLogger, owner);
    if (!logs) return false;
  }
  return true;
}

void Check(const World& world, const classfile::MemberRef& implemented, MethodId body,
           std::vector<Verdict>& failures) {
  for (const Match& match : world.rules.MatchesOf(implemented)) {
    if (match.sure && match.event->must_refuse && AcceptsEverything(world, body)) {
      failures.push_back({match.rule, &*match.event->must_refuse, {body, 0}, true});
    }
  }
}

}  // namespace

std::vector<Verdict> FailuresToRefuse(const World& world, MethodId id) {
  std::vector<Verdict> failures;
  const MethodInfo& method = world.code[id];
  const ClassInfo& owner = world.code.OwnerOf(id);
  if (!method.IsStatic() && !method.IsInitializer())
    Check(world, {owner.file->Name(), method.name, method.descriptor}, id, failures);
  for (Place place = {id, 0};
       !owner.bootstraps.empty() && place.index < method.code->instructions.size(); ++place.index) {
    if (world.code.At(place).opcode != classfile::kInvokedynamic) continue;
    const Callee* body = world.graph.CalleeAt(place);
    if (body == nullptr || body->declared == kNone) continue;
    const classfile::MemberRef site = world.code.MemberAt(place);
    Check(world,
          {classfile::ClassNameOf(classfile::ShapeOf(site.descriptor).result), site.name,
           body->ref.descriptor},
          body->declared, failures);
  }
  return failures;
}

}  // namespace weft::check
