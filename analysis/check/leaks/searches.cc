#include "analysis/check/leaks/searches.h"

#include "analysis/check/leaks/growth.h"
#include "analysis/check/leaks/hash_keys.h"
#include "analysis/check/leaks/listeners.h"
#include "analysis/check/leaks/locks.h"
#include "analysis/check/leaks/owners.h"
#include "analysis/check/leaks/thread_locals.h"

namespace weft::check {
namespace {

void Credit(RuleId rule, std::vector<Leak> found, Leaks& leaks) {
  for (Leak& leak : found) leaks.emplace_back(rule, std::move(leak));
}

}  // namespace

RuleId Searches::RuleNamed(std::string_view name) const {
  for (RuleId id = 0; id < world_.rules.size(); ++id) {
    if (world_.rules[id].searched && world_.rules[id].name == name) return id;
  }
  return kNone;
}

Leaks Searches::InClass(const ClassInfo& owner, std::vector<Root>& roots) const {
  Survey survey(world_);
  Leaks leaks;
  const auto run = [&](RuleId rule, auto search, MethodId method) {
    std::vector<Leak> found;
    if (rule != kNone) search(survey, method, found);
    Credit(rule, std::move(found), leaks);
  };
  for (MethodId id = owner.first_method; id < owner.first_method + owner.file->methods.size();
       ++id) {
    if (!world_.code[id].code) continue;
    if (growth_ != kNone || thread_local_ != kNone) FindRoots(survey, id, roots);
    run(growth_, FindPinnedKeys, id);
    run(lock_, FindUnreleasedLocks, id);
    run(hash_key_, FindUnhashedKeys, id);
  }
  if (const MethodId closer = CloserOf(survey, owner); closer != kNone) {
    FindForgottenFields(survey, closer, leaks);
    run(listener_, FindKeptListeners, closer);
  }
  return leaks;
}

Leaks Searches::InProgram(std::span<const Root> roots) const {
  Survey survey(world_);
  Leaks leaks;
  if (growth_ != kNone) Credit(growth_, FindGrowth(survey, roots), leaks);
  if (thread_local_ != kNone) Credit(thread_local_, FindKeptThreadLocals(survey, roots), leaks);
  return leaks;
}

}  // namespace weft::check
