#include "verdict/series/bounds.h"

#include <algorithm>

#include "verdict/series/paths.h"

namespace weft::verdict {
namespace {

// Eviction may lag, and code may check before or after it adds.
constexpr double kSlack = 1.25;
// A bound on a cache also holds for the tables and queues that the cache is made of.
constexpr int kDeepestPart = 6;

class Bounded {
 public:
  Bounded(const History& history, int64_t id, const Growth& growth, int64_t most_bytes)
      : census_(history.snapshots()[growth.to.snapshot].census),
        node_(census_.nodes[id]),
        growth_(growth),
        readings_(history.Of(history.KeyOf(growth.to.snapshot, id), growth.to.snapshot)),
        room_(static_cast<double>(most_bytes - census_.nodes.front().bytes)),
        in_rounds_(history.IsOfRounds()) {}

  bool Holds(const NodeBound& bound) const {
    if (bound.kind == BoundKind::kFixedArray) return FillsFixedArray();
    if (!bound.limit) return HasRoomFor(static_cast<double>(node_.bytes));
    const auto limit = static_cast<double>(*bound.limit);
    switch (bound.kind) {
      case BoundKind::kEachElement:
        return FillsUpTo(limit * static_cast<double>(node_.structures));
      case BoundKind::kNanos:
        return in_rounds_ ? HasEntriesOf(bound.node) : ExpiresAfter(limit / 1e9);
      case BoundKind::kWeight:
        // If it is in bytes, the entries' own overhead comes on top.
        return FillsUpTo(limit) ||
               (static_cast<double>(node_.bytes) <= 2 * limit && HasRoomFor(limit));
      default:
        return FillsUpTo(limit);
    }
  }

  // One that has been as long at every census.
  bool FillsFixedArray() const {
    const Reading& last = readings_.back();
    return last.slots > 0 && FillsUpTo(static_cast<double>(node_.slots)) &&
           std::ranges::all_of(readings_, [&](const Reading& reading) {
             // Rounds are too few to show that what holds the arrays grows.
             if (in_rounds_ && reading.structures > 0 && reading.structures < last.structures)
               return false;
             return reading.slots * last.structures == last.slots * reading.structures;
           });
  }

 private:
  bool HasRoomFor(double more_bytes) const { return more_bytes < room_; }

  bool FillsUpTo(double limit) const {
    const auto entries = static_cast<double>(node_.entries);
    if (growth_.Entries() <= 0 || entries > limit * kSlack + static_cast<double>(node_.structures))
      return false;
    return HasRoomFor((limit - entries) * growth_.Bytes() / growth_.Entries());
  }

  // Whether it has no more than the cache has, and so is not some list inside one of its values.
  bool HasEntriesOf(int64_t cache) const {
    int64_t most = census_.nodes[cache].entries;
    for (const PathNode& part : census_.nodes) {
      if (part.parent == cache) most = std::max(most, part.entries);
    }
    return static_cast<double>(node_.entries) <= static_cast<double>(most) * kSlack;
  }

  bool ExpiresAfter(double seconds) const {
    const double growing_for = growth_.to.bytes / growth_.BytesPerSecond();
    return growing_for <= seconds * kSlack &&
           HasRoomFor((seconds - growing_for) * growth_.BytesPerSecond());
  }

  const Census& census_;
  const PathNode& node_;
  const Growth& growth_;
  const Readings readings_;
  const double room_;
  const bool in_rounds_;  // Those say nothing of the pace in production.
};

// What a collection of the JDK's holds is no part of it.
bool IsInJdkCollection(const Census& census, int64_t node, const Ownership& ownership) {
  const std::string& via = census.steps[census.nodes[census.nodes[node].parent].via].name;
  return IsContent(census, node) && !via.empty() && ownership.OfField(via) == Rank::kJdk;
}

}  // namespace

std::optional<std::string> BoundOn(const History& history, int64_t node, const Growth& growth,
                                   const Ownership& ownership, int64_t most_bytes) {
  const Census& census = history.snapshots()[growth.to.snapshot].census;
  const Bounded structure(history, node, growth, most_bytes);
  int collections_left = 0;
  int64_t owner = node;
  for (int depth = 0; depth <= kDeepestPart && owner != 0 && collections_left <= 1; ++depth) {
    for (const NodeBound& bound : census.bounds) {
      const bool applies = (bound.kind == BoundKind::kEachElement) == (collections_left == 1) &&
                           (bound.kind != BoundKind::kFixedArray || depth == 0);
      if (bound.node != owner || !applies || !structure.Holds(bound)) continue;
      const bool known = bound.limit || bound.kind == BoundKind::kFixedArray;
      return bound.origin + (known ? "" : ", at a limit that Weft cannot read");
    }
    collections_left += IsInJdkCollection(census, owner, ownership) ? 1 : 0;
    owner = census.nodes[owner].parent;
  }
  // A collection would replace its array. A bare one that is never replaced is a table.
  if (census.types[census.nodes[node].type].ends_with("[]") && structure.FillsFixedArray())
    return "the length of its array";
  return std::nullopt;
}

}  // namespace weft::verdict
