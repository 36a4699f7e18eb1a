#include "agent/resources/holdings.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "agent/ledger/estimate.h"

namespace weft::agent {
namespace {

constexpr size_t kMostPerDepth = 40;  // Of each resource.
constexpr size_t kDepths[] = {Sources::kFrames, 24, 0};

using Group = std::vector<const Acquisition*>;

double AmountOf(const Acquisition& sample) {
  return sample.weight * static_cast<double>(sample.amount);
}

const KnownSource* MadeAt(const Acquisition& sample) {
  return sample.owner == nullptr ? nullptr : sample.owner->made_at.get();
}

// All that one line's pools have started goes together, whichever lines gave them work.
std::vector<Group> HeaviestFirst(const Group& samples, size_t depth) {
  absl::flat_hash_map<const KnownSource*, uint64_t> identities;
  absl::flat_hash_map<std::pair<uint64_t, bool>, std::pair<double, Group>> groups;
  for (const Acquisition* sample : samples) {
    const KnownSource* const made_at = MadeAt(*sample);
    const KnownSource* const source = made_at != nullptr ? made_at : sample->source.get();
    const auto [identity, added] = identities.try_emplace(source);
    if (added) identity->second = source->Identity(depth);
    auto& [amount, group] = groups[std::pair(identity->second, made_at != nullptr)];
    amount += AmountOf(*sample);
    group.push_back(sample);
  }
  std::multimap<double, Group, std::greater<>> by_amount;
  for (auto& [identity, group] : groups) by_amount.insert(std::move(group));
  std::vector<Group> sorted;
  for (auto& [amount, group] : by_amount) sorted.push_back(std::move(group));
  return sorted;
}

template <typename Key>
Key Heaviest(const absl::flat_hash_map<Key, double>& amounts) {
  const auto found =
      std::ranges::max_element(amounts, {}, [](const auto& each) { return each.second; });
  return found == amounts.end() ? Key() : found->first;
}

Holding Sum(const Group& group, size_t depth, const OwnerFacts& facts, SourceList& sources) {
  struct Owned {
    double amount = 0;
    double missed = 1;  // The chance that none of its samples would have been taken.
  };
  absl::flat_hash_map<const KnownSource*, double> by_source;
  absl::flat_hash_map<int64_t, double> by_node;
  absl::flat_hash_map<const Watched*, Owned> by_owner;
  double amount = 0;
  double variance = 0;
  double pieces = 0;
  double garbage = 0;
  double dropped = 0;
  double doubtful = 0;
  for (const Acquisition* sample : group) {
    const double own = AmountOf(*sample);
    by_source[sample->source.get()] += own;
    const Watched* const watched = WatchedOf(*sample);
    const Sighting sighting = watched == nullptr ? Sighting() : facts.sighting(*watched);
    if (sighting.unreachable && watched->collected) {
      garbage += own;
      continue;
    }
    amount += own;
    variance += own * own * (1 - 1 / sample->weight);
    if (sighting.unreachable) dropped += own;
    if (sighting.node == 0 && watched != nullptr && watched->collected &&
        sample->channel != kThreadStarts)
      doubtful += own;
    if (sighting.node != 0) by_node[sighting.node] += own;
    if (sample->owner == nullptr) {
      pieces += sample->weight;
    } else {
      by_owner[watched].amount += own;
      by_owner[watched].missed *= 1 - 1 / sample->weight;
    }
  }
  std::optional<int64_t> most =
      pieces == 0 && amount > 0 ? std::optional<int64_t>(0) : std::nullopt;
  for (const auto& [owner, owned] : by_owner) {
    pieces += 1 / (1 - owned.missed);
    const auto own = most ? facts.most(*owner, std::llround(owned.amount)) : std::nullopt;
    most = own ? std::optional(*most + *own) : std::nullopt;
  }
  const KnownSource* const made_at = MadeAt(*group.front());
  return {.source = sources.NumberOf(*Heaviest(by_source), depth),
          .made_at =
              made_at == nullptr ? std::nullopt : std::optional(sources.NumberOf(*made_at, depth)),
          .amount = std::llround(amount),
          .error = variance < 0.5 ? 0 : ErrorOf(variance, variance / amount),
          .pieces = std::llround(pieces),
          .garbage = std::llround(garbage),
          .dropped = std::llround(dropped),
          .doubtful = std::llround(doubtful),
          .most = most,
          .node = Heaviest(by_node)};
}

}  // namespace

int64_t SourceList::NumberOf(const KnownSource& source, size_t depth) {
  const auto [number, added] = numbers_.try_emplace(source.Identity(depth), sources_.size());
  if (added) sources_.push_back(source.Spelled(depth));
  return number->second;
}

void SourceList::KeepOnly(std::vector<ResourceReading>& readings) {
  std::vector<ResourceSource> kept;
  std::map<int64_t, int64_t> moves;
  const auto keep = [&](int64_t& number) {
    const auto [move, added] = moves.try_emplace(number, kept.size());
    if (added) kept.push_back(std::move(sources_[number]));
    number = move->second;
  };
  for (ResourceReading& reading : readings) {
    for (Holding& holding : reading.holdings) {
      keep(holding.source);
      if (holding.made_at) keep(*holding.made_at);
    }
  }
  sources_ = std::move(kept);
  std::erase_if(numbers_, [&](const auto& each) { return !moves.contains(each.second); });
  for (auto& [identity, number] : numbers_) number = moves[number];
}

std::vector<Holding> HoldingsOf(std::span<const Acquisition> samples, const OwnerFacts& facts,
                                SourceList& sources) {
  std::map<Resource, Group> by_resource;
  for (const Acquisition& sample : samples)
    by_resource[sample.source->head.resource].push_back(&sample);
  std::vector<Holding> holdings;
  for (auto& [resource, left] : by_resource) {
    for (const size_t depth : kDepths) {
      const std::vector<Group> groups = HeaviestFirst(std::exchange(left, {}), depth);
      for (size_t i = 0; i < groups.size(); ++i) {
        if (i < kMostPerDepth || depth == 0) {
          holdings.push_back(Sum(groups[i], depth, facts, sources));
        } else {
          left.insert(left.end(), groups[i].begin(), groups[i].end());
        }
      }
    }
  }
  return holdings;
}

}  // namespace weft::agent
