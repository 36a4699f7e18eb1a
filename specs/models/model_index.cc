#include "specs/models/model_index.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "specs/glob.h"

namespace weft {
namespace {

bool IsGlob(std::string_view type) { return absl::StrContains(type, '*'); }

bool CoversOwner(const ModelEntry& entry, const classfile::MemberRef& callee,
                 std::span<const std::string_view> ancestors) {
  // What one of the JDK's collections is made from, all of them are.
  const bool inherits = !callee.name.starts_with('<') || callee.owner.starts_with("java/util/");
  return entry.call.types.empty() ||
         std::ranges::any_of(entry.call.types, [&](std::string_view type) {
           if (IsGlob(type)) return GlobMatches(type, callee.owner);
           return type == callee.owner ||
                  (inherits && (type == "java/lang/Object" ||
                                std::ranges::find(ancestors, type) != ancestors.end()));
         });
}

void Consider(const ModelEntry& entry, const classfile::MemberRef& callee,
              std::span<const std::string_view> ancestors, Model& model) {
  const auto fits = [&](const guards::CallPattern& call) {
    return (call.parameters.empty() && call.more && call.name == callee.name) ||
           call.Match(callee.name, callee.descriptor) != guards::CallPattern::Fit::kNo;
  };
  if (!CoversOwner(entry, callee, ancestors) || !fits(entry.call) ||
      std::ranges::any_of(entry.except, fits))
    return;
  model.Merge(entry.model);
  if (entry.store) model.store = &*entry.store;
}

}  // namespace

ModelIndex::ModelIndex(std::vector<ModelEntry> entries, bool by_words)
    : entries_(std::move(entries)), by_words_(by_words) {
  for (const ModelEntry& entry : entries_) {
    const std::string_view name = entry.call.name;
    const std::string_view stem = name.substr(0, name.find('*'));
    if (stem == name) {
      by_name_[name].push_back(&entry);
    } else if (!stem.empty()) {
      by_initial_[static_cast<uint8_t>(stem[0])].push_back({stem, &entry});
    } else {
      if (entry.call.types.empty()) by_type_[""].push_back(&entry);
      for (const std::string_view type : entry.call.types)
        by_type_[IsGlob(type) ? "" : type].push_back(&entry);
    }
  }
}

void ModelIndex::Describe(const classfile::MemberRef& callee,
                          std::span<const std::string_view> ancestors, Model& model) const {
  const std::string_view name = callee.name;
  if (name.empty()) return;
  const auto consider_all = [&](const auto& lists, std::string_view key) {
    const auto found = lists.find(key);
    if (found == lists.end()) return;
    for (const ModelEntry* entry : found->second) Consider(*entry, callee, ancestors, model);
  };
  consider_all(by_name_, name);
  for (const auto& [stem, entry] : by_initial_[static_cast<uint8_t>(name[0])]) {
    if (!name.starts_with(stem)) continue;
    const bool in_word = name.size() > stem.size() && absl::ascii_islower(name[stem.size()]);
    if (!by_words_ || !in_word) Consider(*entry, callee, ancestors, model);
  }
  if (by_type_.empty()) return;
  consider_all(by_type_, "");
  consider_all(by_type_, callee.owner);
  for (const std::string_view type : ancestors) consider_all(by_type_, type);
}

}  // namespace weft
