#include "agent/weaving/escape_facts.h"

#include <algorithm>
#include <utility>

#include "classfile/descriptor.h"

namespace weft::agent {

EscapeFacts::EscapeFacts(Metadata metadata) : metadata_(std::move(metadata)) {
  for (const ClassSites& entry : metadata_.classes) {
    if (!entry.hash.empty()) by_name_[entry.name].push_back(&entry);
  }
}

const ClassSites* EscapeFacts::Match(const std::string& java_name, std::string_view bytes) {
  const auto found = by_name_.find(java_name);
  if (found == by_name_.end()) return nullptr;
  const auto version =
      std::ranges::find(found->second, classfile::HashOf(bytes), &ClassSites::hash);
  if (version != found->second.end()) return *version;
  ++stale_classes_;
  return nullptr;
}

void EscapeFacts::Apply(const ClassSites& facts, const classfile::ClassFile& file,
                        ClassPlan& plan) {
  // Both lists are in the class file's order.
  auto next = facts.sites.begin();
  for (MethodPlan& method : plan.methods) {
    const classfile::Member& member = file.methods[method.method];
    const std::string name = classfile::ToUtf8(file.pool.Utf8(member.name));
    const std::string descriptor = classfile::ToUtf8(file.pool.Utf8(member.descriptor));
    for (PlannedSite& planned : method.sites) {
      const auto fact = std::find_if(next, facts.sites.end(), [&](const Site& site) {
        return site.bci == planned.site.bci && site.method == name && site.descriptor == descriptor;
      });
      if (fact == facts.sites.end()) continue;
      planned.site.escape = fact->escape;
      next = fact;
    }
  }
}

}  // namespace weft::agent
