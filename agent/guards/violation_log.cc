#include "agent/guards/violation_log.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "classfile/descriptor.h"

namespace weft::agent {
namespace {

SitePlace PlaceOf(const SiteRef& site) {
  return {classfile::JavaName(site.owner->woven.name), classfile::ToUtf8(site.method->name),
          site.guard->line};
}

std::string CalleeOf(const guards::WovenGuard& guard) {
  const std::string owner =
      classfile::ToUtf8(guard.callee_owner.substr(guard.callee_owner.rfind('/') + 1));
  if (guard.callee_name == guards::kConstructor) return absl::StrCat("new ", owner);
  return absl::StrCat(owner, ".", classfile::ToUtf8(guard.callee_name), "()");
}

}  // namespace

std::optional<ViolationStep> ViolationLog::SetterOf(const Breach& breach) {
  const guards::Flag* const flag = breach.check.blamed;
  const SiteRef& setter = sites_.At(breach.blamed >> 32);
  if (flag == nullptr || setter.guard == nullptr) return std::nullopt;
  const auto value = static_cast<int32_t>(breach.blamed);
  const bool is_truth = flag->type == guards::Flag::Type::kBool && (value == 0 || value == 1);
  return ViolationStep{PlaceOf(setter), absl::StrCat(CalleeOf(*setter.guard), " set ", flag->name,
                                                     !is_truth    ? ""
                                                     : value == 1 ? " to true"
                                                                  : " to false")};
}

void ViolationLog::Record(const Breach& breach, const std::function<Stack()>& stack) {
  const std::pair key(&breach.check, breach.site);
  std::unique_lock lock(mutex_);
  if (const auto found = by_site_.find(key); found != by_site_.end()) {
    ++found->second->count;
    return;
  }
  lock.unlock();
  const SiteRef& site = sites_.At(breach.site);
  Violation violation{.rule = breach.check.rule->name,
                      .place = PlaceOf(site),
                      .message = breach.check.check->message,
                      .certain = breach.certain,
                      .stack = stack ? stack() : Stack(),
                      .set_by = SetterOf(breach)};
  // A bridge's line means nothing, and it has many callers.
  const bool in_bridge = site.guard->in_bridge && violation.stack.size() > 1;
  if (in_bridge) {
    violation.stack.erase(violation.stack.begin());
    violation.place = violation.stack.front();
  } else if (stack && (violation.stack.empty() || violation.stack.front() != violation.place)) {
    violation.stack.insert(violation.stack.begin(), violation.place);  // A method reference.
  }
  lock.lock();
  Violation& entry =
      violations_.try_emplace({violation.rule, violation.message, violation.place}, violation)
          .first->second;
  ++entry.count;
  if (!in_bridge) by_site_[key] = &entry;
}

std::vector<Violation> ViolationLog::Violations() {
  const std::lock_guard lock(mutex_);
  std::vector<Violation> violations;
  violations.reserve(violations_.size());
  for (const auto& [key, violation] : violations_) violations.push_back(violation);
  return violations;
}

}  // namespace weft::agent
