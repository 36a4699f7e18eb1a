#include "agent/rows/rows.h"

#include "absl/strings/str_cat.h"
#include "agent/rows/injection_choice.h"
#include "classfile/descriptor.h"

namespace weft::agent {

TrackedRow& Rows::Make(const CallingLine& place, const SiteRef& site, std::string_view type) {
  TrackedRow& row = rows_.emplace_back();
  const bool direct = site.site != nullptr;
  row.identity = {.class_name = classfile::JavaName(place.class_name),
                  .method = classfile::ToUtf8(place.method),
                  .descriptor = classfile::ToUtf8(place.descriptor),
                  .bci = direct ? std::optional<int>(site.site->bci) : std::nullopt,
                  .line = place.line,
                  .kind = direct ? site.site->kind : SiteKind::kIndirect,
                  .type = classfile::JavaName(type)};
  row.site = site;
  if (type.starts_with('[')) row.element_shift = layout_.ElementShift(type);
  row.counted_by_records = !direct || config_.track == Track::kExact;
  row.liveness = FollowsObjects(config_.track) ? Liveness::kProbe : Liveness::kNone;
  // Leaking only the objects that a sampler happened to see would be no ground truth.
  if (direct || config_.indirect == Indirect::kExact) {
    row.injections = InjectionsFor(config_.injections, row.identity);
  }
  if (!row.injections.empty()) {
    row.injection_key = InjectionKey(row.identity);
    const Resource resource = config_.injections[row.injections.front()].resource;
    if (resource != Resource::kHeap) row.identity.injected_as = resource;
  }
  ledger_.Open(row);
  return row;
}

TrackedRow& Rows::MakeDirect(const SiteRef& site, std::string_view type, uint32_t id) {
  TrackedRow& row =
      Make({site.owner->woven.name, site.method->name, site.method->descriptor, site.site->line},
           site, type);
  row.id = id;
  by_id_[id].store(&row, std::memory_order_release);
  return row;
}

TrackedRow& Rows::ForSite(uint32_t id) {
  const std::lock_guard lock(mutex_);
  if (TrackedRow* const row = Find(id)) return *row;
  const SiteRef& site = sites_.At(id);
  return MakeDirect(site, std::string_view(site.site->type).substr(id - site.site->id), id);
}

TrackedRow* Rows::ForResult(const SiteRef& site, const std::string& type) {
  const std::lock_guard lock(mutex_);
  TrackedRow*& row = results_[{site.site->id, type}];
  if (row != nullptr) return row;
  if (const std::optional<uint32_t> id = sites_.NewId()) row = &MakeDirect(site, type, *id);
  return row;
}

TrackedRow* Rows::FindResult(const WovenSite& site, const std::string& type) {
  const std::lock_guard lock(mutex_);
  const auto found = results_.find(std::tuple(site.id, type));
  return found == results_.end() ? nullptr : found->second;
}

TrackedRow& Rows::ForIndirect(const CallingLine& caller, std::string_view type) {
  const std::string key = absl::StrCat(caller.class_name, ";", caller.method, caller.descriptor,
                                       ";", caller.line.value_or(-1), ";", type);
  const std::lock_guard lock(mutex_);
  TrackedRow*& row = indirect_[key];
  if (row == nullptr) row = &Make(caller, {}, type);
  return *row;
}

std::vector<TrackedRow*> Rows::All() {
  const std::lock_guard lock(mutex_);
  std::vector<TrackedRow*> all;
  for (TrackedRow& row : rows_) all.push_back(&row);
  return all;
}

}  // namespace weft::agent
