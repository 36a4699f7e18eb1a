#include "agent/sites/site_table.h"

#include <utility>

namespace weft::agent {

SiteTable::SiteTable(SiteTable* earlier) {
  if (earlier == nullptr) return;
  const std::lock_guard lock(earlier->mutex_);
  next_id_ = earlier->next_id_;
  unclaimed_ = all_shapes_ = earlier->all_shapes_;
}

std::optional<SiteTable::Ids> SiteTable::Reserve(const std::string& hash, uint32_t count,
                                                 std::optional<uint64_t> shape) {
  const std::lock_guard lock(mutex_);
  if (const auto found = by_hash_.find(hash); found != by_hash_.end()) return found->second.ids;
  Ids ids{next_id_};
  if (const auto same = shape ? unclaimed_.find(*shape) : unclaimed_.end();
      same != unclaimed_.end()) {
    ids = {same->second.back(), true};
    same->second.pop_back();
    if (same->second.empty()) unclaimed_.erase(same);
  } else {
    if (count > end_id_ - next_id_) return std::nullopt;
    next_id_ += count;
    if (shape) all_shapes_[*shape].push_back(ids.first);
  }
  by_hash_[hash] = {ids};
  return ids;
}

uint32_t SiteTable::NextId() {
  const std::lock_guard lock(mutex_);
  return next_id_;
}

std::optional<uint32_t> SiteTable::NewId() {
  const std::lock_guard lock(mutex_);
  return end_id_ == next_id_ ? std::nullopt : std::optional(--end_id_);
}

const KnownClass* SiteTable::Add(const std::string& hash, KnownClass known) {
  const std::lock_guard lock(mutex_);
  const KnownClass*& same = by_hash_[hash].added;
  if (same != nullptr) {
    same->defined_again->store(true);
    return nullptr;
  }
  const KnownClass& added = classes_.emplace_back(std::move(known));
  same = &added;
  if (!added.library) by_name_[added.woven.name].push_back(&added);
  const auto publish = [&](uint32_t id, const SiteRef& site) {
    sites_[id] = site;
    known_[id].store(true, std::memory_order_release);
  };
  for (const WovenMethod& method : added.woven.methods) {
    for (const WovenSite& site : method.sites) {
      for (uint32_t i = 0; i < site.ids; ++i) publish(site.id + i, {&added, &method, &site});
    }
    for (const guards::WovenGuard& guard : method.guards) {
      for (uint32_t i = 0; i < guard.ids; ++i)
        publish(guard.id + i, {&added, &method, nullptr, &guard});
    }
  }
  return &added;
}

void SiteTable::Skip(const std::vector<Skipped>& skipped) {
  if (skipped.empty()) return;
  const std::lock_guard lock(mutex_);
  skipped_.insert(skipped.begin(), skipped.end());
}

SiteTable::Versions SiteTable::Named(std::string_view name) {
  const std::lock_guard lock(mutex_);
  const auto found = by_name_.find(name);
  return found == by_name_.end() ? Versions{} : found->second;
}

std::vector<const KnownClass*> SiteTable::InScope() {
  const std::lock_guard lock(mutex_);
  std::vector<const KnownClass*> in_scope;
  for (const KnownClass& known : classes_) {
    if (!known.library) in_scope.push_back(&known);
  }
  return in_scope;
}

bool SiteTable::HasSeenScope() {
  const std::lock_guard lock(mutex_);
  return !skipped_.empty() || !std::ranges::all_of(classes_, &KnownClass::library);
}

void SiteTable::Fill(Capture& capture) {
  for (const KnownClass* known : InScope()) {
    if (!known->woven.methods.empty()) ++capture.classes_woven;
    for (const WovenMethod& method : known->woven.methods) {
      capture.sites_woven += std::ssize(method.sites);
    }
  }
  const std::lock_guard lock(mutex_);
  capture.skipped.assign(skipped_.begin(), skipped_.end());
}

}  // namespace weft::agent
