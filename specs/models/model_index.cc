#include "specs/models/model_index.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "specs/glob.h"

namespace weft {
namespace {

bool CoversOwner(const ModelEntry& entry, const classfile::MemberRef& callee,
                 std::span<const std::string_view> ancestors) {
  // What one of the JDK's collections is made from, all of them are.
  const bool inherits = !callee.name.starts_with('<') || callee.owner.starts_with("java/util/");
  return entry.call.types.empty() ||
         std::ranges::any_of(entry.call.types, [&](std::string_view type) {
           if (type.find('*') != type.npos) return GlobMatches(type, callee.owner);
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
    } else {
      by_initial_[stem.empty() ? 0 : static_cast<uint8_t>(stem[0])].push_back({stem, &entry});
    }
  }
}

void ModelIndex::Describe(const classfile::MemberRef& callee,
                          std::span<const std::string_view> ancestors, Model& model) const {
  const std::string_view name = callee.name;
  if (name.empty()) return;
  if (const auto found = by_name_.find(name); found != by_name_.end()) {
    for (const ModelEntry* entry : found->second) Consider(*entry, callee, ancestors, model);
  }
  for (const uint8_t initial : {static_cast<uint8_t>(name[0]), uint8_t{0}}) {
    for (const auto& [stem, entry] : by_initial_[initial]) {
      if (!name.starts_with(stem)) continue;
      const bool in_word = name.size() > stem.size() && absl::ascii_islower(name[stem.size()]);
      if (!by_words_ || stem.empty() || !in_word) Consider(*entry, callee, ancestors, model);
    }
  }
}

}  // namespace weft
