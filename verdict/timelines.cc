#include "verdict/timelines.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <set>

#include "verdict/heap/holders.h"
#include "verdict/resources/resource_lines.h"
#include "verdict/series/history.h"
#include "verdict/series/paths.h"

namespace weft::verdict {
namespace {

// A leak does not say which census numbers its nodes, but only that one gives the same structure.
bool IsCensusOf(const Leak& leak, const Census& census) {
  const Structure& known = leak.structure;
  if (known.nodes.empty() || std::ranges::max(known.nodes) >= std::ssize(census.nodes))
    return false;
  const Structure found = StructureAt(census, leak.holder, known.nodes);
  return found.type == known.type && found.count == known.count &&
         census.nodes[known.nodes.front()].bytes <= leak.live_bytes &&
         std::ranges::equal(found.held, known.held, {}, &Held::bytes, &Held::bytes);
}

// With the outermost nodes of its other holders, as far as its bytes include them.
std::vector<int64_t> AllNodesOf(const Leak& leak, const Census& census,
                                const Ownership& ownership) {
  std::vector<int64_t> nodes = leak.structure.nodes;
  int64_t missing = leak.live_bytes;
  for (const int64_t node : nodes) missing -= census.nodes[node].bytes;
  for (int64_t id = 1; id < std::ssize(census.nodes) && missing > 0; ++id) {
    const auto overlaps = [&](int64_t node) {
      return IsWithin(census, id, node) || IsWithin(census, node, id);
    };
    if (census.nodes[id].bytes > missing ||
        std::ranges::count(leak.other_holders, HolderOf(census, id, ownership)) == 0 ||
        std::ranges::any_of(nodes, overlaps))
      continue;
    nodes.push_back(id);
    missing -= census.nodes[id].bytes;
  }
  return nodes;
}

size_t LastWholeCensus(const std::vector<Snapshot>& snapshots) {
  const size_t last = snapshots.size() - 1;
  const auto bytes = [&](size_t i) { return snapshots[i].census.nodes.front().bytes; };
  const bool taken_apart =
      last > 0 && snapshots[last].reason == kAtExit && bytes(last) < bytes(last - 1) / 2;
  return taken_apart ? last - 1 : last;
}

void AddBaseline(const History& history, HeapTimeline& timeline) {
  const size_t last = timeline.snapshot;
  if (last == 0) return;
  const std::span<const Snapshot> snapshots = history.snapshots();
  size_t& first = timeline.baseline;
  // Dumps are taken when a user sees fit, and so have no warm-up.
  const int64_t warm_ms = snapshots[last].reason == kHeapDump ? 0 : snapshots[last].at.work_ms / 4;
  while (first + 1 < last && snapshots[first].at.work_ms < warm_ms) ++first;
  const std::vector<PathNode>& nodes = snapshots[last].census.nodes;
  for (int64_t id = 0; id < std::ssize(nodes); ++id) {
    const Key key = history.KeyOf(last, id);
    const double share =
        static_cast<double>(nodes[id].bytes) / std::max(history.At(key, last).bytes, 1.0);
    timeline.bytes_before.push_back(std::llround(history.At(key, first).bytes * share));
  }
}

void AddMoments(const History& history, const std::vector<std::set<Key>>& keys,
                HeapTimeline& timeline) {
  const auto bytes = [&](const std::set<Key>& of_leak, size_t snapshot) {
    double sum = 0;
    for (const Key key : of_leak) sum += history.At(key, snapshot).bytes;
    return static_cast<int64_t>(std::llround(sum));
  };
  for (size_t i = 0; i <= timeline.snapshot; ++i) {
    // Its objects were reached another way that time.
    const auto is_missed = [&](const std::set<Key>& of_leak) {
      return bytes(of_leak, i) == 0 && bytes(of_leak, i - 1) > 0 && bytes(of_leak, i + 1) > 0;
    };
    if (i > 0 && i < timeline.snapshot && std::ranges::any_of(keys, is_missed)) continue;
    const Snapshot& snapshot = history.snapshots()[i];
    Moment moment{snapshot.at.uptime_ms, snapshot.census.nodes.front().bytes};
    int64_t rest = moment.all;
    for (const std::set<Key>& of_leak : keys) {
      moment.leaks.push_back(std::min(bytes(of_leak, i), rest));
      rest -= moment.leaks.back();
    }
    timeline.moments.push_back(std::move(moment));
  }
}

// Whether the source's holdings are in the leak's unit. A pool's stock is the same memory again.
bool SharesUnit(const ResourceSource& source, const Leak& leak) {
  const auto is_kind = [&](const Taken& taken) { return taken.kind == source.kind; };
  return source.resource == leak.resource &&
         (source.kind == kGeneratedClass) == (leak.taken.front().kind == kGeneratedClass) &&
         (source.within.empty() || std::ranges::any_of(leak.taken, is_kind));
}

// A line's amount at each reading: all that is in the leak's unit, or only that of its kinds.
std::vector<int64_t> AmountsAlong(const ResourceLine& line, const ResourceSeries& series,
                                  const Leak& leak, bool only_its_kinds) {
  std::vector<int64_t> amounts;
  for (const Stock& stock : line.stocks) {
    int64_t& amount = amounts.emplace_back();
    for (const Holding* holding : stock.holdings) {
      const ResourceSource& source = series.sources[holding->source];
      if (SharesUnit(source, leak) &&
          (!only_its_kinds || std::ranges::count(leak.taken, source.kind, &Taken::kind) > 0))
        amount += holding->amount;
    }
  }
  return amounts;
}

}  // namespace

HeapTimeline HeapOverTime(const Capture& capture, std::span<const Leak* const> leaks) {
  const std::vector<Snapshot>& snapshots = capture.heap.snapshots;
  const Ownership ownership(capture);
  const History history(snapshots, ownership);
  std::optional<size_t> shown;
  std::vector<std::set<Key>> keys(leaks.size());
  for (size_t i = 0; i < leaks.size(); ++i) {
    for (size_t at = snapshots.size(); at-- > 0 && keys[i].empty();) {
      if (!IsCensusOf(*leaks[i], snapshots[at].census)) continue;
      for (const int64_t node : AllNodesOf(*leaks[i], snapshots[at].census, ownership))
        keys[i].insert(history.KeyOf(at, node));
      if (!shown) shown = at;
    }
  }
  HeapTimeline timeline{.snapshot = shown.value_or(LastWholeCensus(snapshots))};
  AddBaseline(history, timeline);
  AddMoments(history, keys, timeline);
  for (const std::set<Key>& of_leak : keys) {
    std::vector<int64_t>& nodes = timeline.nodes.emplace_back();
    for (int64_t id = 1; id < std::ssize(snapshots[timeline.snapshot].census.nodes); ++id) {
      if (of_leak.contains(history.KeyOf(timeline.snapshot, id))) nodes.push_back(id);
    }
  }
  return timeline;
}

std::vector<Moment> ResourceOverTime(const Capture& capture, const Leak& leak) {
  if (!capture.resources || capture.resources->readings.empty() || leak.taken.empty()) return {};
  const ResourceSeries& series = *capture.resources;
  std::vector<const ResourceReading*> readings;
  std::vector<Moment> moments;
  for (const ResourceReading& reading : series.readings) {
    readings.push_back(&reading);
    moments.push_back({reading.at.uptime_ms});
  }
  const Ownership ownership(capture);
  const int64_t total = TotalTaken(leak).amount;
  std::vector<int64_t> named(moments.size());
  // A verdict may name the line that pins, and not the one that acquires. Its amount tells that.
  std::vector<int64_t> same_amount;
  for (const ResourceLine& line : LinesOver(capture, LineFinder(capture, ownership), readings)) {
    if (line.resource != leak.resource) continue;
    const std::vector<int64_t> all = AmountsAlong(line, series, leak, false);
    const std::vector<int64_t> own = AmountsAlong(line, series, leak, true);
    const bool is_named = line.place == leak.place ||
                          (line.place && std::ranges::count(leak.also_at, *line.place) > 0);
    for (size_t i = 0; i < moments.size(); ++i) {
      moments[i].all += all[i];
      if (is_named) named[i] += own[i];
    }
    if (std::ranges::count(own, total) > 0 && (same_amount.empty() || own.back() == total))
      same_amount = own;
  }
  const std::vector<int64_t>& own =
      std::ranges::count(named, total) > 0 || same_amount.empty() ? named : same_amount;
  if (std::ranges::max(own) == 0) return {};
  for (size_t i = 0; i < moments.size(); ++i) moments[i].leaks = {own[i]};
  const auto last = std::find(own.rbegin(), own.rend(), total);
  if (last != own.rend()) moments.resize(own.rend() - last);
  return moments;
}

}  // namespace weft::verdict
