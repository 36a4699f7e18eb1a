#include "report/holder_facts.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "report/phrases.h"

namespace weft {
namespace {

using enum FieldUseKind;

bool Has(const Leak& leak, FieldUseKind kind) {
  return std::ranges::count(leak.holder_uses, kind, &FieldUse::kind) > 0;
}

std::string Places(const Leak& leak, FieldUseKind kind) {
  constexpr size_t kMost = 3;
  std::vector<std::string> places;
  for (const FieldUse& use : leak.holder_uses) {
    if (use.kind == kind) places.push_back(PlaceName({use.class_name, use.method, use.line}));
  }
  places.erase(std::unique(places.begin(), places.end()), places.end());
  if (places.size() <= kMost) return absl::StrJoin(places, ", ");
  return absl::StrCat(absl::StrJoin(places.begin(), places.begin() + kMost, ", "), " and ",
                      places.size() - kMost, " more");
}

}  // namespace

std::optional<bool> NothingRemoves(const Leak& leak) {
  if (Has(leak, kRemove) || Has(leak, kReassign)) return false;
  if (Has(leak, kShare) || Has(leak, kUnknown) || !Has(leak, kCreate)) return std::nullopt;
  return true;
}

std::vector<std::string> HolderFacts(const Leak& leak) {
  std::vector<std::string> facts;
  const auto say = [&](FieldUseKind kind, std::string_view lead) {
    if (Has(leak, kind)) facts.push_back(absl::StrCat(lead, Places(leak, kind), "."));
  };
  say(kAdd, "The holder is added to at ");
  say(kRemove, "Code that can remove from it is at ");
  say(kReassign, "It is reassigned at ");
  const std::optional<bool> nothing = NothingRemoves(leak);
  if (nothing) {
    if (*nothing) facts.emplace_back("Nothing in the analysed code ever removes from it.");
  } else if (Has(leak, kShare)) {
    say(kShare, "Whether anything removes from it is unknown: it is handed to other code at ");
  } else if (Has(leak, kUnknown)) {
    say(kUnknown, "Whether anything removes from it is unknown: the analysis cannot follow ");
  } else {
    facts.emplace_back("The metadata does not say whether anything removes from the holder.");
  }
  return facts;
}

}  // namespace weft
