#include "analysis/check/leaks/searches.h"

#include <algorithm>
#include <iterator>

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

Searched Searches::InClass(const ClassInfo& owner, std::vector<Root>& roots) const {
  Survey survey(world_);
  Searched all;
  const MethodId closer = CloserOf(survey, owner);
  for (MethodId id = owner.first_method; id < owner.first_method + owner.file->methods.size();
       ++id) {
    if (!world_.code[id].code) continue;
    survey.Refill();
    Leaks leaks;
    const auto run = [&](RuleId rule, auto search) {
      std::vector<Leak> found;
      if (rule != kNone) search(survey, id, found);
      Credit(rule, std::move(found), leaks);
    };
    const size_t earlier_roots = roots.size();
    if (growth_ != kNone || thread_local_ != kNone) FindRoots(survey, id, roots);
    run(growth_, FindPinnedKeys);
    run(lock_, FindUnreleasedLocks);
    run(hash_key_, FindUnhashedKeys);
    if (id == closer) run(listener_, FindKeptListeners);
    FindShelvedResources(survey, id, closer, leaks);
    if (survey.exhausted()) {
      roots.resize(earlier_roots);
      all.skipped.push_back(id);
    } else {
      std::ranges::move(leaks, std::back_inserter(all.leaks));
    }
  }
  return all;
}

Searched Searches::InProgram(std::span<const Root> roots) const {
  Survey survey(world_);
  Searched all;
  if (growth_ != kNone) Credit(growth_, FindGrowth(survey, roots, all.skipped), all.leaks);
  if (thread_local_ != kNone)
    Credit(thread_local_, FindKeptThreadLocals(survey, roots, all.skipped), all.leaks);
  return all;
}

}  // namespace weft::check
