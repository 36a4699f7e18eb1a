#include "report/merge/entry_makers.h"

#include <string_view>

#include "absl/strings/strip.h"
#include "specs/models/models.h"

namespace weft {
namespace {

// More lines than this are a list to search, not an answer.
constexpr size_t kMostMakers = 5;
// Fewer entries are the fields of some object, and show no pattern.
constexpr int64_t kFewestEntries = 16;

// An entry may be reached by another path first, or have several objects of a type.
bool IsAboutAsMany(int64_t objects, int64_t entries) {
  return objects >= entries / 2 && objects / 2 <= entries;
}

// Any library makes strings, arrays and collections, so the application's lines prove nothing.
bool IsCommonType(std::string_view type) {
  return type.ends_with("[]") || type == "java.lang.Object" || NamesKind(ClassKind::kInert, type) ||
         NamesKind(ClassKind::kContainer, type);
}

std::set<SitePlace> MakersOf(std::string_view type, const Metadata& metadata) {
  const bool is_lambda = absl::ConsumeSuffix(&type, "$$Lambda");
  std::set<SitePlace> places;
  for (const ClassSites& owner : metadata.classes) {
    if (is_lambda && owner.name != type) continue;
    for (const Site& site : owner.sites) {
      if (site.escape == Escape::kNone) continue;
      if (is_lambda ? site.kind == SiteKind::kLambda : site.type == type)
        places.insert({owner.name, site.method, site.line});
    }
  }
  // What a class makes as it starts is seldom one of many.
  std::erase_if(places, [](const SitePlace& place) { return place.method == "<clinit>"; });
  return places;
}

}  // namespace

EntryMakers FindEntryMakers(const Structure& structure, std::optional<int64_t> entries,
                            const Metadata& metadata) {
  EntryMakers makers;
  if (!entries || *entries < kFewestEntries) return makers;
  std::vector<Held> candidates = structure.held;
  // A chain's links are its entries.
  if (!IsCommonType(structure.type))
    candidates.insert(candidates.begin(), {.type = structure.type, .objects = structure.links});
  for (const Held& held : candidates) {
    if (!IsAboutAsMany(held.objects, *entries)) continue;
    std::set<SitePlace> places = MakersOf(held.type, metadata);
    if (makers.telling.empty() && places.size() <= kMostMakers && !IsCommonType(held.type))
      makers.telling.assign(places.begin(), places.end());
    makers.all.merge(places);
  }
  return makers;
}

std::vector<SitePlace> FindStores(const std::string& holder, const Structure& structure,
                                  const Metadata& metadata) {
  // To replace a collection is not to fill it.
  if (NamesKind(ClassKind::kContainer, structure.type)) return {};
  std::set<SitePlace> places;
  for (const ClassSites& owner : metadata.classes) {
    for (const Site& site : owner.sites) {
      if (site.stored_in == holder && !site.method.starts_with('<') &&
          (site.type == structure.type))
        places.insert({owner.name, site.method, site.line});
    }
  }
  if (places.size() > kMostMakers) return {};
  return {places.begin(), places.end()};
}

}  // namespace weft
