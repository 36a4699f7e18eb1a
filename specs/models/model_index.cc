#include "specs/models/model_index.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "specs/glob.h"

namespace weft {
namespace {

// `*` gets the place of `j`, with which few names start.
size_t PlaceOfName(std::string_view name) { return static_cast<uint8_t>(name[0]) % 32; }

bool Fits(const guards::CallPattern& call, const classfile::MemberRef& callee) {
  if (call.name[0] != '*' && call.name[0] != callee.name[0]) return false;
  return (call.parameters.empty() && call.more && call.name == callee.name) ||
         call.Match(callee.name, callee.descriptor) != guards::CallPattern::Fit::kNo;
}

}  // namespace

ModelIndex::ModelIndex(std::vector<ModelEntry> entries, bool by_words)
    : entries_(std::move(entries)), by_words_(by_words) {
  for (const ModelEntry& entry : entries_) {
    const std::string_view name = entry.call.name;
    const Named named{.start = name.substr(0, name.find('*')),
                      .end = name.substr(name.rfind('*') + 1),
                      .whole = !absl::StrContains(name, '*'),
                      .entry = &entry};
    if (entry.call.types.empty()) of_any_type_[PlaceOfName(name)].push_back(named);
    for (const std::string_view type : entry.call.types) {
      const bool is_glob = absl::StrContains(type, '*');
      Methods& methods = is_glob || type == "java/lang/Object" ? of_any_type_ : by_type_[type];
      methods[PlaceOfName(name)].emplace_back(named).type_glob = is_glob ? type : "";
    }
  }
}

void ModelIndex::Consider(const Methods& methods, const classfile::MemberRef& callee,
                          Model& model) const {
  const std::string_view name = callee.name;
  for (const size_t place : {PlaceOfName(name), PlaceOfName("*")}) {
    for (const auto& [start, end, whole, type_glob, entry] : methods[place]) {
      if (whole ? name != start : !name.starts_with(start) || !name.ends_with(end)) continue;
      const bool in_word = by_words_ && !start.empty() && name.size() > start.size() &&
                           absl::ascii_islower(name[start.size()]);
      if (in_word || (!type_glob.empty() && !GlobMatches(type_glob, callee.owner)) ||
          !Fits(entry->call, callee) ||
          std::ranges::any_of(entry->except, [&](const auto& call) { return Fits(call, callee); }))
        continue;
      model.Merge(entry->model);
      if (entry->store) model.store = &*entry->store;
    }
  }
}

void ModelIndex::Describe(const classfile::MemberRef& callee,
                          std::span<const std::string_view> ancestors, Model& model) const {
  if (callee.name.empty()) return;
  Consider(of_any_type_, callee, model);
  const auto consider_type = [&](std::string_view type) {
    if (const auto found = by_type_.find(type); found != by_type_.end())
      Consider(found->second, callee, model);
  };
  consider_type(callee.owner);
  // What one of the JDK's collections is made from, all of them are.
  if (!callee.name.starts_with('<') || callee.owner.starts_with("java/util/"))
    std::ranges::for_each(ancestors, consider_type);
}

}  // namespace weft
