#include "verdict/rounds.h"

#include <algorithm>
#include <utility>

#include "analysis/places.h"
#include "verdict/resources/grouping.h"
#include "verdict/series/bounds.h"
#include "verdict/series/paths.h"

namespace weft::verdict {
namespace {

constexpr double kSmallestObjectBytes = 16;

// What a structure or a line has gained. A buffer grows in size, and not in pieces.
struct Gained {
  double pieces = 0;
  double bytes = 0;
  bool buffer = false;
  int64_t most_pieces = kSmallCacheEntries;
};

double ExcessOf(const Gained& gained, int64_t runs, int64_t heap_bytes, bool strict) {
  const double of_tiny = std::min(gained.pieces, static_cast<double>(runs)) / kTinyCacheEntries;
  const double of_small = gained.buffer
                              ? gained.bytes / kSmallBufferBytes
                              : std::max(gained.pieces / static_cast<double>(gained.most_pieces),
                                         gained.bytes / kSmallCacheBytes);
  // A scenario that keeps much must be stopped before it fills the heap.
  const double of_heap = gained.bytes * 4 / static_cast<double>(heap_bytes);
  return std::max(strict ? of_tiny : std::min(of_small, of_tiny), of_heap);
}

std::string NameOfLine(const ResourceLine& line) {
  return line.place ? PlaceName(*line.place) : std::string(Name(line.resource));
}

bool Concerns(const Leak& leak, const std::string& name) {
  const auto is_named = [&](const SitePlace& place) { return PlaceName(place) == name; };
  return leak.holder == name || std::ranges::count(leak.other_holders, name) > 0 ||
         (leak.place && is_named(*leak.place)) || std::ranges::any_of(leak.also_at, is_named) ||
         Name(leak.resource) == name;
}

}  // namespace

struct Rounds::Records {
  const Census& census() const { return evidence.TheSnapshot().census; }

  // Whether the node has more structures than at that census, and no more owners for them.
  bool OnlyFillsInFields(int64_t id, size_t since) const {
    const auto gain = [&](int64_t node, double Reading::*figure) {
      const Key key = history.KeyOf(last, node);
      return history.At(key, last).*figure - history.At(key, since).*figure;
    };
    const int64_t owners = census().nodes[id].parent;
    return gain(id, &Reading::structures) > 0 && gain(owners, &Reading::own_bytes) <= 0 &&
           gain(owners, &Reading::entries) <= 0;
  }

  const Capture& capture;
  const Ownership ownership{capture};
  const History history{capture.heap.snapshots, ownership};
  const size_t last = capture.heap.snapshots.size() - 1;
  const Evidence evidence{capture, history, ownership, last, INT64_MAX, true};
  std::vector<Head> heads;
  std::vector<ResourceSuspect> lines;
};

void Rounds::Stamp(int64_t runs, Snapshot& snapshot, ResourceReading& reading) {
  snapshot.reason = reading.reason = kRound;
  snapshot.at = reading.at = {runs * kMillisPerRun, runs * kMillisPerRun};
}

Rounds::Rounds(const Capture& capture, const RoundTerms& terms) : records_(new Records{capture}) {
  AddStructures(terms);
  AddLines(terms);
}

Rounds::~Rounds() = default;

void Rounds::AddStructures(const RoundTerms& terms) {
  const Census& census = records_->census();
  std::vector<bool> has_content(census.nodes.size());
  for (int64_t id = 1; id < std::ssize(census.nodes); ++id) {
    if (IsContent(census, id)) has_content[census.nodes[id].parent] = true;
  }
  std::vector<Cover> covers(census.nodes.size());
  for (int64_t id = 1; id < std::ssize(census.nodes); ++id) {
    const StepKind kind = StepTo(census, id).kind;
    covers[id] = kind == StepKind::kSoft ? Cover::kAll : covers[census.nodes[id].parent];
    if (covers[id] == Cover::kAll || kind == StepKind::kJvm || kind == StepKind::kImplied) continue;
    covers[id] = AddStructure(id, covers[id], has_content[id], terms);
  }
}

Rounds::Cover Rounds::AddStructure(int64_t id, Cover above, bool has_content,
                                   const RoundTerms& terms) {
  Records& it = *records_;
  const Census& census = it.census();
  Growth growth = GrowthOf(it.history, it.last, id, true);
  if (growth.course == Course::kLevel) return above;
  if (const Growth own = GrowthOf(it.history, it.last, id); own.course != Course::kLevel) {
    growth = own;
  } else {
    // It may be pages, whose own number grows too slowly to be seen.
    if (above == Cover::kNumber || it.OnlyFillsInFields(id, growth.from.snapshot) ||
        it.OnlyFillsInFields(id, it.last - 1))
      return Cover::kNumber;
  }
  const std::string holder = HolderOf(census, id, it.ownership);
  // The JVM's own tables, and the constants of classes, grow as code first runs and is compiled.
  const PathStep& root = FirstStepTo(census, id);
  if (root.kind == StepKind::kJvm && holder == root.name) return above;
  // The JDK is trusted to clear its own tables after a collection.
  if (growth.IsMostlyDoomed() && it.ownership.OfField(holder) == Rank::kJdk) return Cover::kNumber;
  if (Accepting(it.capture, holder) || terms.dismissed.contains(holder)) return Cover::kAll;
  if (StepTo(census, id).kind == StepKind::kThread) {
    // Threads are judged by the lines that start them.
    it.heads.push_back({id, growth, holder});
    return Cover::kNumber;
  }
  const bool has_entries = growth.Entries() > 0;
  const double own_bytes = growth.to.own_bytes - growth.from.own_bytes;
  const Gained gained{has_entries ? growth.Entries() : own_bytes,
                      has_entries ? growth.Bytes() : own_bytes,
                      !has_entries || (census.nodes[id].slots > 0 && !has_content) ||
                          growth.Bytes() < growth.Entries()};
  // Until its array has to be replaced, it takes no more memory.
  if (terms.slow && gained.buffer && gained.bytes <= 0) return Cover::kAll;
  const int64_t runs = (growth.to.at.work_ms - growth.from.at.work_ms) / kMillisPerRun;
  const int64_t heap_bytes = it.capture.heap.most_bytes;
  const double excess = ExcessOf(gained, runs, heap_bytes, terms.slow);
  // A small bound is not taken on trust, since it takes little to see whether it works.
  if (excess > 1 && BoundOn(it.history, id, growth, it.ownership, heap_bytes))
    return Cover::kNumber;
  const bool garbage = growth.IsMostlyDoomed() && !terms.collected;
  it.heads.push_back({id, growth, holder});
  rises_.push_back(
      {holder, it.last - growth.from.snapshot, runs,
       has_entries ? growth.to.entries : growth.to.own_bytes, gained.pieces, garbage ? 0 : excess,
       garbage, gained.buffer || growth.Bytes() < growth.Entries() * kSmallestObjectBytes,
       has_entries && !gained.buffer && gained.pieces * 2 >= static_cast<double>(runs)});
  // A slight or a new gain must not hide a steady one further in.
  if (!has_entries) return above;
  return rises_.back().rounds < 2 ? Cover::kNumber : Cover::kAll;
}

void Rounds::AddLines(const RoundTerms& terms) {
  Records& it = *records_;
  std::vector<const ResourceReading*> readings;
  Readings clock;
  for (const ResourceReading& reading : it.capture.resources->readings) {
    readings.push_back(&reading);
    clock.push_back({.at = reading.at});
  }
  for (ResourceLine& line : LinesOver(it.capture, LineFinder(it.capture, it.ownership), readings)) {
    std::vector<double> amounts;
    for (const Stock& stock : line.stocks) amounts.push_back(stock.amount);
    line.trend = TrendInRounds(clock, amounts);
    // A pool's stock grows because of what is taken from it, and that has a line of its own.
    if (line.trend.course == Course::kLevel || (!line.within.empty() && !line.place) ||
        terms.dismissed.contains(NameOfLine(line)))
      continue;
    const double pieces = line.Gain(&Stock::pieces);
    const Gained gained = IsInBytes(line.resource)
                              ? Gained{pieces > 0 ? pieces : line.Gain(), line.Gain(), pieces <= 0}
                              : Gained{.pieces = line.Gain(), .most_pieces = kSmallPool};
    const int64_t runs = (line.Last().at.work_ms - line.First().at.work_ms) / kMillisPerRun;
    const ResourceSuspect& suspect = it.lines.emplace_back(DescribeSuspect(it.evidence, line));
    if (!suspect.excuse.empty()) continue;
    // What the program has lost is in no cache.
    rises_.push_back(
        {NameOfLine(line), it.last - line.trend.from, runs, line.Last().amount, gained.pieces,
         ExcessOf(gained, runs, it.capture.heap.most_bytes, terms.slow || suspect.leak.dropped)});
  }
  SortSuspects(it.lines);
}

std::set<std::string> Rounds::Classes() const {
  const Census& census = records_->census();
  std::set<std::string> classes;
  const auto add = [&](int64_t id) {
    classes.insert(census.types[census.nodes[id].type]);
    for (const int64_t step : {census.nodes[id].step, census.nodes[id].via})
      classes.emplace(PackageOf(census.steps[step].name));
  };
  for (const Head& head : records_->heads) {
    for (int64_t id = head.node; id != 0; id = census.nodes[id].parent) add(id);
  }
  return classes;
}

std::vector<Leak> Rounds::Leaks() const {
  const Records& it = *records_;
  std::vector<Head> heads;
  for (const Head& head : it.heads) {
    const auto holds_it = [&](const Head& outer) {
      return !IsPile(it.census(), outer.node) && IsWithin(it.census(), head.node, outer.node);
    };
    if (it.last - head.growth.from.snapshot >= Rise::kFewestRounds &&
        std::ranges::none_of(heads, holds_it))
      heads.push_back(head);
  }
  std::vector<ResourceSuspect> lines = it.lines;
  std::erase_if(lines, [&](const ResourceSuspect& each) {
    return it.last - each.line.trend.from < Rise::kFewestRounds;
  });
  Findings found = DescribeHeapLeaks(it.capture, it.history, it.ownership, std::move(heads));
  AddResourceFindings(it.evidence, std::move(lines), found);
  std::vector<Leak> proved;
  std::vector<Leak> others;
  for (Findings::Finding& finding : found.findings) {
    Leak& leak = finding.leak;
    leak.per_run = true;
    leak.exhausted_in_s.reset();
    leak.metaspace_bytes.reset();
    const bool is_proved = std::ranges::any_of(
        rises_, [&](const Rise& rise) { return rise.IsProved() && Concerns(leak, rise.name); });
    (is_proved ? proved : others).push_back(std::move(leak));
  }
  // What was proved may have gone into a verdict under another name.
  return proved.empty() && std::ranges::any_of(rises_, &Rise::IsProved) ? others : proved;
}

}  // namespace weft::verdict
