#include "agent/inject/nearest_sites.h"

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <map>
#include <string_view>
#include <tuple>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "analysis/places.h"
#include "base/files/messages.h"
#include "specs/glob.h"

namespace weft {
namespace {

constexpr size_t kSuggestions = 3;

// 0 for a class that the glob covers, 1 for one of the common slips, and more for a misspelling.
int ClassDistance(std::string_view glob, std::string_view class_name) {
  if (GlobCoversClass(glob, class_name)) return 0;
  absl::ConsumeSuffix(&glob, ".java");
  const std::string dotted = absl::StrReplaceAll(class_name, {{"$", "."}});
  if (GlobCoversClass(glob, class_name, true) || GlobMatches(glob, dotted, true) ||
      GlobCoversClass(absl::StrCat("**.", glob), class_name, true) ||
      GlobMatches(absl::StrCat(glob, ".*"), class_name, true)) {
    return 1;
  }
  if (const size_t wildcard = glob.find('*'); wildcard != glob.npos && wildcard > 0) {
    return 2 + EditDistance(glob.substr(0, wildcard), class_name.substr(0, wildcard));
  }
  // A wrong package weighs less than a wrong class.
  const auto simple = [](std::string_view name) { return name.substr(name.rfind('.') + 1); };
  if (glob.find('$') == glob.npos) class_name = class_name.substr(0, class_name.find('$'));
  return 2 + EditDistance(glob, class_name) + 2 * EditDistance(simple(glob), simple(class_name));
}

int LineDistance(std::optional<int> wanted, std::optional<int> line) {
  if (!wanted) return 0;
  return line ? std::abs(*wanted - *line) : std::numeric_limits<int>::max();
}

}  // namespace

std::vector<std::string> NearestSites(const SitePattern& pattern,
                                      const std::vector<SitePlace>& places) {
  std::map<std::string_view, int> class_distances;
  int best_class = std::numeric_limits<int>::max();
  for (const SitePlace& place : places) {
    const auto [entry, is_new] = class_distances.try_emplace(place.class_name);
    if (is_new) entry->second = ClassDistance(pattern.class_glob, place.class_name);
    best_class = std::min(best_class, entry->second);
  }

  std::vector<std::tuple<int, int, SitePlace>> ranked;
  for (const SitePlace& place : places) {
    if (class_distances[place.class_name] != best_class) continue;
    ranked.emplace_back(pattern.method ? EditDistance(*pattern.method, place.method) : 0,
                        LineDistance(pattern.line, place.line), place);
  }
  std::sort(ranked.begin(), ranked.end());

  std::vector<std::string> nearest;
  for (const auto& [method_distance, line_distance, place] : ranked) {
    std::string text = PlaceName(place);
    if (std::find(nearest.begin(), nearest.end(), text) == nearest.end()) {
      nearest.push_back(std::move(text));
    }
    if (nearest.size() == kSuggestions) break;
  }
  return nearest;
}

}  // namespace weft
