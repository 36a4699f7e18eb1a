#include "report/merge/holder_lines.h"

#include <algorithm>
#include <iterator>
#include <set>
#include <string_view>
#include <tuple>

#include "report/merge/entry_makers.h"
#include "specs/models/models.h"

namespace weft {
namespace {

using Calls = std::vector<FieldCall>;

// The class of a field, or the package of a class.
std::string_view Enclosing(std::string_view name) {
  const size_t dot = name.rfind('.');
  return name.substr(0, dot == name.npos ? 0 : dot);
}

bool IsSure(const FieldCall& call) {
  return call.kind == FieldCallKind::kAdd || call.kind == FieldCallKind::kAddWithin;
}

bool IsRemoval(const FieldCall& call) { return call.kind == FieldCallKind::kRemove; }

// Whether a call on `receiver` can be one on an object of `type`. The JDK's hierarchy is not at
// hand, and a census shows a set as the map in it, so all collections pass for each other.
bool MayReceive(std::string_view receiver, std::string_view type) {
  constexpr std::string_view kCollections = "java.util.";
  return receiver.empty() || receiver == type ||
         (receiver.starts_with(kCollections) && type.starts_with(kCollections));
}

Calls CallsOn(const std::string& field, const HeldStructure& held, const Metadata& metadata) {
  Calls calls;
  std::ranges::copy_if(metadata.field_calls, std::back_inserter(calls), [&](const FieldCall& call) {
    return call.field == field && MayReceive(call.receiver, held.structure.type);
  });
  return calls;
}

void AppendAdds(const std::string& field, const std::vector<FieldUse>& uses, Calls& calls) {
  for (const FieldUse& use : uses) {
    if (use.kind == FieldUseKind::kAdd && use.field == field)
      calls.push_back({field, FieldCallKind::kAdd, {use.class_name, use.method, use.line}});
  }
}

bool IsAnalysed(std::string_view type, const Metadata& metadata) {
  return std::ranges::count(metadata.classes, type.substr(0, type.find("$$Lambda")),
                            &ClassSites::name) > 0;
}

// The analysed field above a library's holder, if one package has all that lies between, as with a
// cache. The application's field for a whole server says nothing of each structure in it.
const std::string* FieldAround(const HeldStructure& held, const Metadata& metadata) {
  std::set<std::string_view> packages;
  for (auto step = std::find(held.path.rbegin(), held.path.rend(), held.holder);
       step != held.path.rend(); ++step) {
    const std::string_view owner = Enclosing(*step);
    if (IsAnalysed(owner, metadata))
      return *step != held.holder && packages.size() <= 1 ? &*step : nullptr;
    if (!NamesKind(ClassKind::kJdk, owner)) packages.insert(Enclosing(owner));
  }
  return nullptr;
}

// An executor in a static field of the JDK's, say, with nothing of the program's in it. The
// program's calls on executors are on others.
bool IsTheJdksOwn(const HeldStructure& held, const Metadata& metadata) {
  return !held.path.empty() && held.path.front() == held.holder &&
         NamesKind(ClassKind::kJdk, Enclosing(held.holder)) &&
         std::ranges::none_of(held.structure.held,
                              [&](const Held& each) { return IsAnalysed(each.type, metadata); });
}

// A line that adds to a field above the holder adds more holders, and nothing to this one.
Calls CallsThatReach(const HeldStructure& held, const std::vector<FieldUse>& uses,
                     const Metadata& metadata) {
  Calls calls = CallsOn(held.holder, held, metadata);
  AppendAdds(held.holder, uses, calls);
  if (const std::string* around = FieldAround(held, metadata)) {
    for (FieldCall& call : CallsOn(*around, held, metadata)) {
      if (IsSure(call)) call.kind = FieldCallKind::kLikelyAdd;
      calls.push_back(std::move(call));
    }
  }
  const bool has_sure = std::ranges::any_of(calls, IsSure);
  const bool has_any = !std::ranges::all_of(calls, IsRemoval);
  if (has_sure || IsTheJdksOwn(held, metadata)) return calls;
  // Of the fields further in, the one nearest to the entries counts.
  for (size_t i = held.path.size(); i-- > 0 && held.path[i] != held.holder;) {
    const std::string& step = held.path[i];
    Calls inner = CallsOn(step, held, metadata);
    AppendAdds(step, metadata.field_uses, inner);
    if (std::ranges::all_of(inner, IsRemoval)) continue;
    if (has_any && std::ranges::none_of(inner, IsSure)) continue;
    std::ranges::move(inner, std::back_inserter(calls));
    break;
  }
  return calls;
}

}  // namespace

HolderLines FindHolderLines(const HeldStructure& held, const std::vector<FieldUse>& uses,
                            const Metadata& metadata) {
  Calls calls = CallsThatReach(held, uses, metadata);
  const EntryMakers makers = FindEntryMakers(held.structure, held.entries, metadata);
  // The holder's own field is the application's, so its lines come before a library's inner ones.
  const auto rank = [&](const FieldCall& call) {
    return std::tuple(call.field != held.holder, !IsSure(call), call.place.method == "<clinit>",
                      held.structure.in_entry && call.kind != FieldCallKind::kAddWithin,
                      !makers.all.contains(call.place), call.kind);
  };
  std::ranges::stable_sort(
      calls, {}, [&](const FieldCall& call) { return std::pair(rank(call), call.place); });
  const FieldCall* first = nullptr;
  HolderLines lines;
  std::set<std::pair<bool, SitePlace>> seen;
  for (const FieldCall& call : calls) {
    if (!seen.emplace(IsRemoval(call), call.place).second) continue;
    if (IsRemoval(call)) {
      lines.removed_at.push_back(call.place);
    } else {
      lines.added_at.push_back({call.place, IsSure(call) ? Evidence::kAdds : Evidence::kCalls});
      if (first == nullptr) first = &call;
      lines.tied |= &call != first && rank(call) == rank(*first);
    }
  }
  if (!lines.added_at.empty()) return lines;
  const bool made = !makers.telling.empty();
  for (const SitePlace& place :
       made ? makers.telling : FindStores(held.holder, held.structure, metadata))
    lines.added_at.push_back({place, made ? Evidence::kMakes : Evidence::kStores});
  lines.tied = lines.added_at.size() > 1;
  return lines;
}

}  // namespace weft
