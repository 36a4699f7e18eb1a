#include "report/words/holder_facts.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "report/words/figures.h"
#include "report/words/phrases.h"

namespace weft {
namespace {

using enum FieldUseKind;
using Uses = std::vector<FieldUse>;

bool Has(const Uses& uses, FieldUseKind kind) {
  return std::ranges::count(uses, kind, &FieldUse::kind) > 0;
}

std::optional<bool> NoUseRemoves(const Uses& uses) {
  if (Has(uses, kRemove) || Has(uses, kReassign)) return false;
  if (Has(uses, kShare) || Has(uses, kUnknown) || !Has(uses, kCreate)) return std::nullopt;
  return true;
}

// Without metadata, all that is known is the adds that the agent saw in the code.
std::vector<AddingLine> LinesOrAdds(const std::vector<AddingLine>& lines, const Uses& uses) {
  if (!lines.empty()) return lines;
  std::vector<AddingLine> adds;
  for (const FieldUse& use : uses) {
    if (use.kind == kAdd) adds.push_back({{use.class_name, use.method, use.line}});
  }
  return adds;
}

// A sentence for each kind of evidence, that of the likeliest line first.
std::vector<std::string> AddingFacts(const std::vector<AddingLine>& lines) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 4> kWords = {
      {{"The holder is added to at ", "."},
       {"The holder is called at ", ", which may add to it."},
       {"Its entries are made at ", ", going by their type."},
       {"The holder is given a new object at ", "."}}};
  std::vector<std::string> facts;
  for (auto first = lines.begin(); first != lines.end(); ++first) {
    if (std::ranges::find(lines, first->evidence, &AddingLine::evidence) != first) continue;
    std::vector<std::string> places;
    for (const AddingLine& line : lines) {
      if (line.evidence == first->evidence) places.push_back(PlaceName(line.place));
    }
    const auto& [before, after] = kWords[static_cast<size_t>(first->evidence)];
    facts.push_back(absl::StrCat(before, FirstFew(std::move(places)), after));
  }
  return facts;
}

std::vector<std::string> FactsFrom(const std::vector<AddingLine>& lines, const Uses& uses) {
  std::vector<std::string> facts = AddingFacts(LinesOrAdds(lines, uses));
  const auto say = [&](FieldUseKind kind, std::string_view lead) {
    std::vector<std::string> places;
    for (const FieldUse& use : uses) {
      if (use.kind == kind) places.push_back(PlaceName({use.class_name, use.method, use.line}));
    }
    if (!places.empty()) facts.push_back(absl::StrCat(lead, FirstFew(std::move(places)), "."));
  };
  say(kRemove, "Code that can remove from it is at ");
  say(kReassign, "It is reassigned at ");
  const std::optional<bool> nothing = NoUseRemoves(uses);
  if (nothing) {
    if (*nothing) facts.emplace_back("Nothing in the analysed code ever removes from it.");
  } else if (Has(uses, kShare)) {
    say(kShare, "Whether anything removes from it is unknown: it is handed to other code at ");
  } else if (Has(uses, kUnknown)) {
    say(kUnknown, "Whether anything removes from it is unknown: the analysis cannot follow ");
  } else {
    facts.emplace_back("The metadata does not say whether anything removes from the holder.");
  }
  return facts;
}

}  // namespace

std::optional<bool> NothingRemoves(const Leak& leak) { return NoUseRemoves(leak.holder_uses); }

std::vector<AddingLine> AddedAt(const Holder& holder) {
  return LinesOrAdds(holder.added_at, holder.uses);
}

std::vector<std::string> HolderFacts(const Leak& leak) {
  return FactsFrom(leak.added_at, leak.holder_uses);
}

std::vector<std::string> HolderFacts(const Holder& holder) {
  if (holder.added_at.empty() && holder.uses.empty()) return {};
  return FactsFrom(holder.added_at, holder.uses);
}

std::vector<std::string> AddingFacts(const Holder& holder) { return AddingFacts(AddedAt(holder)); }

}  // namespace weft
