#include "verdict/version1.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <span>
#include <tuple>
#include <utility>

namespace weft::verdict {
namespace {

using Path = std::vector<std::string>;

Path HolderPath(const Suspect& suspect) {
  const auto steps = std::min(suspect.holder_steps, std::ssize(suspect.path));
  return {suspect.path.begin(), suspect.path.begin() + steps};
}

// A walk that ran into its budget may miss objects that the full collection showed to be live.
bool IsConfirmed(const Suspect& suspect, const LeakSearch& search) {
  return suspect.held > suspect.softly_held || (search.partial && suspect.softly_held == 0);
}

// Little but soft or weak references, their keys and their entries: a cache that the collector
// empties. Where the walk did not get to them, their type has to tell.
bool IsCacheOfReferences(const std::vector<Suspect>& sites) {
  constexpr int64_t kEntryBytesPerReferenceByte = 8;
  int64_t bytes = 0;
  int64_t reference_bytes = 0;
  for (const Suspect& site : sites) {
    bytes += site.live_bytes;
    if (site.path.empty() && site.type.starts_with("java.lang.ref.")) return true;
    if (site.empty_references * 2 > site.held) reference_bytes += site.live_bytes;
  }
  return reference_bytes > 0 && bytes < reference_bytes * kEntryBytesPerReferenceByte;
}

bool IsHashTable(const Suspect& suspect) {
  return suspect.type.starts_with("java.") &&
         (suspect.type.ends_with("Node[]") || suspect.type.ends_with("Entry[]"));
}

// The nodes and arrays that a JDK collection is made of.
bool IsPlumbing(const Suspect& suspect) {
  return suspect.kind == SiteKind::kIndirect &&
         (suspect.buffer || suspect.type.ends_with("Node") || suspect.type.ends_with("$Entry") ||
          IsHashTable(suspect) || suspect.type == "java.lang.Object[]");
}

// What is put into the structure tells more than what it refers to, or than the structure's own
// parts. Among equals, an object that the line spells out tells more than one it implies.
auto LessTelling(const Suspect& suspect) {
  const bool spelled_out = suspect.kind == SiteKind::kNew || suspect.kind == SiteKind::kArray ||
                           suspect.kind == SiteKind::kLambda;
  const bool part_of_thread = suspect.kind == SiteKind::kIndirect && !suspect.path.empty() &&
                              suspect.path.front() == kRunningThread;
  return std::tuple(suspect.path.empty(), IsPlumbing(suspect) || part_of_thread, suspect.buffer,
                    suspect.path.size(), suspect.hops, !spelled_out,
                    suspect.kind == SiteKind::kIndirect, suspect.kind == SiteKind::kBox,
                    -suspect.live_bytes);
}

Leak Summarise(std::vector<Suspect> sites, const Path& holder, int64_t pid) {
  std::ranges::stable_sort(sites, std::greater(), &Suspect::live_bytes);
  const auto telling = std::ranges::min_element(sites, {}, LessTelling);
  std::rotate(sites.begin(), telling, telling + 1);
  Leak leak{.holder = holder.empty() ? "" : holder.back(), .pid = pid};
  const Suspect* put = nullptr;
  for (const Suspect& site : sites) {
    leak.live += site.live;
    leak.live_bytes += site.live_bytes;
    leak.live_bytes_error = std::llround(std::hypot(leak.live_bytes_error, site.live_bytes_error));
    leak.bytes_per_minute += site.bytes_per_minute;
    const bool outermost = !site.path.empty() && site.path.size() <= sites.front().path.size() &&
                           (put == nullptr || site.path.size() < put->path.size());
    if (IsPlumbing(site) && outermost) put = &site;
  }
  if (put != nullptr && put->place != sites.front().place) leak.put_at = put->place;
  for (const Suspect& site : sites) {
    leak.sites.push_back({site.place, site.kind, site.type, site.buffer, site.live, site.live_bytes,
                          site.live_bytes_error, site.bytes_per_minute, site.path, site.stacks});
  }
  const Suspect& first = sites.front();
  std::tie(leak.place, leak.type, leak.buffer, leak.path, leak.stacks) =
      std::tie(first.place, first.type, first.buffer, first.path, first.stacks);
  return leak;
}

std::vector<Leak> LeaksOf(const LeakSearch& search, int64_t pid) {
  std::vector<Leak> leaks;
  // A prefix sorts just before the paths that pass through it.
  std::map<Path, std::vector<Suspect>> by_holder;
  std::map<std::pair<std::string, std::string>, std::vector<Suspect>> unplaced;  // By method.
  for (const Suspect& suspect : search.suspects) {
    if (!IsConfirmed(suspect, search)) continue;
    (suspect.path.empty() ? unplaced[{suspect.place.class_name, suspect.place.method}]
                          : by_holder[HolderPath(suspect)])
        .push_back(suspect);
  }
  for (auto group = by_holder.begin(); group != by_holder.end();) {
    auto& [holder, sites] = *group;
    const auto inside = [&outer = holder](const Path& other) {
      return std::ranges::mismatch(outer, other).in1 == outer.end();
    };
    for (++group; group != by_holder.end() && inside(group->first); ++group) {
      sites.insert(sites.end(), group->second.begin(), group->second.end());
    }
    // What the walk did not reach most likely belongs with the rest of its method's objects.
    for (size_t i = 0; i < sites.size(); ++i) {
      if (auto rest = unplaced.extract({sites[i].place.class_name, sites[i].place.method})) {
        sites.insert(sites.end(), rest.mapped().begin(), rest.mapped().end());
      }
    }
    // A hash table cannot grow without nodes: if none of those grow, it has finished filling.
    if (std::ranges::all_of(sites, IsHashTable)) continue;
    if (!IsCacheOfReferences(sites)) leaks.push_back(Summarise(std::move(sites), holder, pid));
  }
  // Beside a known leak, what the walk missed is most often what the leaked objects refer to.
  if (!leaks.empty()) return leaks;
  for (auto& [place, sites] : unplaced) {
    if (!IsCacheOfReferences(sites)) leaks.push_back(Summarise(std::move(sites), {}, pid));
  }
  return leaks;
}

}  // namespace

Judgement FromVersion1(const LeakSearch& search, int64_t pid) {
  Judgement judgement{search.not_judged, LeaksOf(search, pid)};
  if (search.partial)
    judgement.notes.emplace_back("The heap walk reached its budget, so holders may be missing.");
  return judgement;
}

}  // namespace weft::verdict
