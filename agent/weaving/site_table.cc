#include "agent/weaving/site_table.h"

#include <utility>

namespace weft::agent {

std::optional<uint32_t> SiteTable::Take(uint32_t count) {
  if (count > kMostIds - next_id_) return std::nullopt;
  return std::exchange(next_id_, next_id_ + count);
}

std::optional<uint32_t> SiteTable::Reserve(const std::string& hash, uint32_t count) {
  const std::lock_guard lock(mutex_);
  if (const auto found = by_hash_.find(hash); found != by_hash_.end())
    return found->second.first_id;
  const std::optional<uint32_t> first = Take(count);
  if (first) by_hash_[hash] = {*first};
  return first;
}

uint32_t SiteTable::NextId() {
  const std::lock_guard lock(mutex_);
  return next_id_;
}

std::optional<uint32_t> SiteTable::NewId() {
  const std::lock_guard lock(mutex_);
  return Take(1);
}

void SiteTable::Add(const std::string& hash, KnownClass known) {
  const std::lock_guard lock(mutex_);
  if (std::exchange(by_hash_[hash].added, true)) return;
  const KnownClass& added = classes_.emplace_back(std::move(known));
  if (!added.library) by_name_[added.woven.name].push_back(&added);
  for (const WovenMethod& method : added.woven.methods) {
    for (const WovenSite& site : method.sites) {
      for (uint32_t i = 0; i < site.ids; ++i) sites_[site.id + i] = {&added, &method, &site};
    }
    for (const guards::WovenGuard& guard : method.guards) {
      for (uint32_t i = 0; i < guard.ids; ++i)
        sites_[guard.id + i] = {&added, &method, nullptr, &guard};
    }
  }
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
