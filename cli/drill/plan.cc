#include "cli/drill/plan.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <optional>
#include <random>
#include <set>
#include <utility>

#include "absl/strings/str_cat.h"
#include "base/json_writer.h"
#include "specs/glob.h"

namespace weft::drill {
namespace {

constexpr int kParts = 4;
constexpr double kLeastShareOfPart = 0.05;
constexpr double kShareOfBursts = 0.2;

// How many of a resource a leak should take, and how few will do.
constexpr double kWantedPieces = 300;
constexpr double kFewestPieces = 100;
constexpr double kUsualDeflaterBytes = 262 << 10;

using SiteKey = std::pair<Place, std::string>;

struct Activity {
  int64_t allocated = 0;
  int64_t allocated_bytes = 0;
  std::array<double, kParts> by_part = {};
};

// Shares each span's objects among the parts of the run that it overlaps. The parts are equal in
// collections: by the clock, start-up and warm-up would leave the first nearly empty.
void AddParts(const Row& row, const std::vector<GenerationSpan>& spans, Activity& activity) {
  const double length = static_cast<double>(spans.back().last) / kParts;
  for (const GenerationCounts& counts : row.generations) {
    const auto span = std::ranges::lower_bound(spans, counts.generation, {}, &GenerationSpan::last);
    if (span == spans.end()) continue;
    const double start = static_cast<double>(span->first);
    const double end = static_cast<double>(span->last + 1);
    for (int part = 0; part < kParts; ++part) {
      const double overlap = std::min(end, (part + 1) * length) - std::max(start, part * length);
      activity.by_part[part] += counts.allocated * std::max(overlap, 0.0) / (end - start);
    }
  }
}

bool CanBeNamedInASpec(const Row& row) {
  return row.line > 0 && CheckClassGlob(row.class_name).ok() && CheckTypeGlob(row.type).ok();
}

std::map<SiteKey, Site> SteadyIn(const std::vector<Capture>& run) {
  std::map<SiteKey, Site> sites;
  for (const Capture& jvm : run) {
    if (jvm.generations.empty() || jvm.generations.back().last < kParts) continue;
    std::map<SiteKey, Activity> activities;
    for (const Row& row : jvm.rows) {
      if (row.kind == SiteKind::kIndirect || !CanBeNamedInASpec(row)) continue;
      Activity& activity = activities[{{row.class_name, row.line.value_or(0)}, row.type}];
      activity.allocated += row.allocated;
      activity.allocated_bytes += row.allocated_bytes;
      AddParts(row, jvm.generations, activity);
    }
    for (const auto& [key, activity] : activities) {
      if (std::ranges::min(activity.by_part) < kLeastShareOfPart * activity.allocated) continue;
      Site& site = sites.try_emplace(key, Site{key.first, key.second}).first->second;
      site.allocated += activity.allocated;
      site.allocated_bytes += activity.allocated_bytes;
    }
  }
  return sites;
}

// Depends on the seed and the site's name alone, so one site more or less moves no other. The
// standard fixes the algorithm of `seed_seq`.
uint32_t Lot(const Site& site, uint64_t seed) {
  const std::string name = absl::StrCat(seed, " ", site.place.Text(), " ", site.type);
  const std::vector<uint8_t> bytes(name.begin(), name.end());
  uint32_t lot = 0;
  std::seed_seq(bytes.begin(), bytes.end()).generate(&lot, &lot + 1);
  return lot;
}

int64_t MaxBytes(const Rules& rules) { return int64_t{rules.max_mebibytes} << 20; }

// Empty if the site does not fit the turn. `percent` is that of the heap's next turn.
std::optional<double> PercentAt(const Site& site, Resource resource, double percent,
                                const Rules& rules) {
  const double share = rules.shape == LeakShape::kBursts ? kShareOfBursts : 1;
  if (resource == Resource::kHeap) {
    const bool fits = site.allocated * percent * share / 100 >= rules.min_objects &&
                      site.allocated_bytes * percent * share / 100 <= MaxBytes(rules);
    return fits ? std::optional(percent) : std::nullopt;
  }
  const double chances = site.allocated * share;
  if (chances < kFewestPieces) return std::nullopt;
  const double wanted =
      resource == Resource::kNative ? MaxBytes(rules) / kUsualDeflaterBytes : kWantedPieces;
  const double exact = std::min(100 * wanted / chances, 100.0);
  const double scale = std::pow(10, 1 - std::floor(std::log10(exact)));  // To two digits.
  return std::round(exact * scale) / scale;
}

// JSON's strings are TOML's too.
}  // namespace

std::string Place::Text() const { return absl::StrCat(class_name, ":", line); }

std::vector<Site> SteadySites(const std::vector<std::vector<Capture>>& runs) {
  std::map<SiteKey, Site> steady = SteadyIn(runs.front());
  for (size_t i = 1; i < runs.size(); ++i) {
    const std::map<SiteKey, Site> again = SteadyIn(runs[i]);
    std::erase_if(steady, [&](const auto& entry) { return !again.contains(entry.first); });
  }
  std::vector<Site> sites;
  sites.reserve(steady.size());
  for (auto& [key, site] : steady) sites.push_back(std::move(site));
  return sites;
}

std::vector<PlannedLeak> ChooseLeaks(std::vector<Site> sites, const Rules& rules) {
  std::ranges::stable_sort(sites, {}, [&](const Site& site) { return Lot(site, rules.seed); });
  std::map<Place, std::set<std::pair<Resource, double>>> used;
  std::vector<PlannedLeak> leaks;
  for (int turn = 0; turn < rules.leaks; ++turn) {
    const Resource resource = rules.resources[turn % rules.resources.size()];
    const size_t round = turn / rules.resources.size();
    const std::pair kind(
        resource, resource == Resource::kHeap ? rules.percents[round % rules.percents.size()] : 0);
    std::optional<PlannedLeak> best;
    for (const Site& site : sites) {
      const std::optional<double> percent = PercentAt(site, resource, kind.second, rules);
      if (!percent || used[site.place].contains(kind)) continue;
      if (!best || used[site.place].size() < used[best->site.place].size())
        best = {site, *percent, resource};
    }
    if (!best) continue;
    used[best->site.place].insert(kind);
    leaks.push_back(*std::move(best));
  }
  return leaks;
}

std::string SpecOf(const PlannedLeak& leak, const Rules& rules) {
  std::string spec = absl::StrCat(
      "[[inject]]\nsites = ", JsonString(leak.site.place.Text()),
      "\ntypes = ", JsonString(leak.site.type), "\nresource = ", JsonString(Name(leak.resource)),
      "\npercent = ", leak.percent, "\nseed = ", static_cast<int64_t>(rules.seed),
      "\nshape = ", JsonString(kLeakShapeNames[static_cast<size_t>(rules.shape)]), "\n");
  if (leak.resource != Resource::kThreads) {
    absl::StrAppend(
        &spec, "holder = ", JsonString(kLeakHolderNames[static_cast<size_t>(rules.holder)]), "\n");
  }
  if (leak.resource == Resource::kDirect) {
    const double each = std::min<double>(MaxBytes(rules) / kWantedPieces, INT32_MAX);
    absl::StrAppend(&spec, "each_bytes = ", static_cast<int64_t>(each), "\n");
  }
  // The cap leaves room for a run that allocates more than the clean one, so the leak does not
  // stop. What is counted keeps the agent's own cap, which knows the process's limits.
  if (IsInBytes(leak.resource)) absl::StrAppend(&spec, "max_bytes = ", 2 * MaxBytes(rules), "\n");
  return spec;
}

}  // namespace weft::drill
