#include "agent/leaks/attribution.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <utility>

namespace weft::agent {
namespace {

constexpr double kZ = 2.576;  // Two-sided 99%.
constexpr size_t kLeastMembersOfASecondLeak = 12;

bool IsTelling(const Pick& pick, const Growth& growth) {
  return pick.cohort >= growth.first_cohort && pick.cohort < growth.end_cohort;
}

// A structure that leaks holds objects from all through the run, however few. A cache or a table
// may hold far more, but from a few parts.
size_t PartsIn(const Structure& structure, std::span<const Pick> picks, const Growth& growth) {
  std::set<int> parts;
  for (const size_t member : structure.members) {
    if (IsTelling(picks[member], growth)) parts.insert(picks[member].cohort);
  }
  return parts.size();
}

// Cuts a row's figures down to the share of the picks that are `own`.
void KeepShare(const std::vector<bool>& own, std::span<const Pick> picks, const Growth& growth,
               Suspect& suspect) {
  if (std::ranges::count(own, false) == 0) return;
  const auto share = [&](auto amount) {
    double part = 0;
    double whole = 0;
    for (size_t i = 0; i < picks.size(); ++i) {
      whole += amount(picks[i]);
      if (own[i]) part += amount(picks[i]);
    }
    return whole > 0 ? part / whole : 0;
  };
  const auto cut = [](int64_t figure, double factor) {
    return std::llround(static_cast<double>(figure) * factor);
  };

  // Each part was sampled on its own. One more pick each way keeps a unanimous part from seeming
  // sure.
  std::array<double, kCohorts> yes{};
  std::array<double, kCohorts> all{};
  for (size_t i = 0; i < picks.size(); ++i) {
    yes[picks[i].cohort] += own[i] ? 1 : 0;
    all[picks[i].cohort] += 1;
  }
  double variance = 0;
  for (const Pick& pick : picks) {
    const double p = (yes[pick.cohort] + 1) / (all[pick.cohort] + 2);
    variance += p * (1 - p) * (1 - pick.chance) * pick.bytes * pick.bytes;
  }

  const double of_bytes = share([](const Pick& pick) { return pick.bytes; });
  suspect.live = cut(suspect.live, share([](const Pick& pick) { return pick.objects; }));
  suspect.live_bytes = cut(suspect.live_bytes, of_bytes);
  suspect.live_bytes_error =
      std::llround(std::hypot(static_cast<double>(suspect.live_bytes_error) * std::sqrt(of_bytes),
                              kZ * std::sqrt(variance)));
  suspect.bytes_per_minute =
      cut(suspect.bytes_per_minute,
          share([&](const Pick& pick) { return IsTelling(pick, growth) ? pick.bytes : 0; }));
}

}  // namespace

std::vector<Suspect> Attribute(const Suspect& row, const Growth& growth,
                               std::span<const Pick> picks, std::span<const Node> nodes,
                               const Holders& holders) {
  std::vector<Target> targets;
  for (size_t i = 0; i < picks.size(); ++i) targets.push_back({nodes[i], picks[i].cohort});
  std::vector<Structure> structures = holders.Structures(targets);
  const auto parts_in = [&](const Structure& structure) {
    return PartsIn(structure, picks, growth);
  };
  std::ranges::stable_sort(structures, std::greater(), parts_in);
  // What the walk did not reach goes with the first.
  if (structures.empty() || parts_in(structures.front()) == 0)
    structures.emplace(structures.begin());
  std::vector<size_t> owner(picks.size());
  for (size_t i = 0; i < structures.size(); ++i) {
    for (const size_t member : structures[i].members) owner[member] = i;
  }

  std::vector<Suspect> suspects;
  for (size_t i = 0; i < structures.size(); ++i) {
    const Structure& structure = structures[i];
    const auto parts = static_cast<size_t>(growth.end_cohort - growth.first_cohort);
    if (i > 0 && (parts_in(structure) * 4 < parts * 3 ||
                  structure.members.size() < kLeastMembersOfASecondLeak))
      continue;
    Suspect& suspect = suspects.emplace_back(row);
    suspect.path = structure.path;
    suspect.holder_steps = structure.holder_steps;
    suspect.hops = structure.hops;
    std::vector<bool> own(picks.size());
    for (size_t pick = 0; pick < picks.size(); ++pick) {
      own[pick] = owner[pick] == i;
      if (!own[pick] || !IsTelling(picks[pick], growth)) continue;
      suspect.held += holders.IsHeld(nodes[pick]) ? 1 : 0;
      suspect.softly_held += holders.IsSoftlyHeld(nodes[pick]) ? 1 : 0;
      suspect.hollow += holders.IsHeld(nodes[pick]) && holders.IsHollow(nodes[pick]) ? 1 : 0;
    }
    KeepShare(own, picks, growth, suspect);
  }
  return suspects;
}

}  // namespace weft::agent
