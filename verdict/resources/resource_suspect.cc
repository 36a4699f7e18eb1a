#include "verdict/resources/resource_suspect.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/strings/str_cat.h"
#include "analysis/places.h"
#include "specs/glob.h"
#include "verdict/heap/feeders.h"
#include "verdict/heap/heap_leaks.h"
#include "verdict/resources/outlook.h"
#include "verdict/series/bounds.h"
#include "verdict/series/growth.h"
#include "verdict/series/paths.h"

namespace weft::verdict {
namespace {

constexpr double kFewestNewOwners = 5;
constexpr size_t kMostResourceStacks = 3;
constexpr double kBeyondAnyFigure = 0x1p52;

class SuspectDescriber {
 public:
  explicit SuspectDescriber(const Evidence& evidence)
      : evidence_(evidence),
        series_(*evidence.capture.resources),
        finder_(evidence.capture, evidence.ownership) {}

  ResourceSuspect Describe(ResourceLine line) const {
    ResourceSuspect suspect{std::move(line)};
    const ResourceLine& own = suspect.line;
    Leak& leak = suspect.leak;
    leak.resource = own.resource;
    leak.taken = TakenBy(own, series_);
    leak.dropped = own.Gain(&Stock::dropped) > own.Gain() / 2;
    leak.type = leak.taken.front().kind;
    leak.pid = evidence_.capture.pid;
    if (IsInBytes(own.resource))
      leak.bytes_per_minute =
          std::llround(std::min(own.PerSecond(own.Gain()) * 60, kBeyondAnyFigure));
    // Where one pool keeps growing, the lines that give it work are to blame.
    const bool owners_multiply = evidence_.snapshot && evidence_.history.IsOfRounds()
                                     ? own.Last().pieces > own.stocks.end()[-2].pieces
                                     : own.Gain(&Stock::pieces) >= kFewestNewOwners;
    for (const auto& [source, pieces] : SourcesOf(own, series_, owners_multiply)) {
      if (source->frames.empty() || leak.stacks.size() == kMostResourceStacks) continue;
      if (leak.stacks.empty()) leak.place = finder_.In(*source);
      leak.stacks.push_back({pieces, source->frames});
    }
    if (own.resource == Resource::kClassLoaders) {
      const MetaspaceGrowth metaspace = MetaspaceOver(own, series_);
      if (metaspace.bytes > 0) leak.metaspace_bytes = metaspace.bytes;
      leak.metaspace_bytes_per_minute = std::llround(metaspace.per_second * 60);
    }
    const std::optional<Outlook> outlook = OutlookOf(own, series_);
    if (outlook) {
      leak.limit = outlook->limit;
      leak.exhausted_in_s =
          std::llround(std::min(outlook->room / own.PerSecond(own.Gain()), kBeyondAnyFigure));
    }
    if (evidence_.snapshot) FindHolder(suspect);
    if (own.resource == Resource::kThreads && !owners_multiply && own.Last().pieces > 1 &&
        suspect.head == 0)
      leak.holder.clear();
    suspect.excuse =
        ExcuseFor(suspect, owners_multiply, outlook ? outlook->room : kBeyondAnyFigure);
    return suspect;
  }

 private:
  // The outermost structure on the way that grows. A few more threads explain only a few more
  // pieces.
  int64_t HeadAbove(int64_t node, const ResourceLine& line) const {
    const Census& census = evidence_.TheSnapshot().census;
    int64_t head = 0;
    for (Course best = Course::kUneven; node != 0; node = census.nodes[node].parent) {
      const Growth growth = GrowthOf(evidence_.history, *evidence_.snapshot, node);
      if (growth.course < best || StepTo(census, node).kind == StepKind::kJvm ||
          (IsPile(census, node) &&
           (head != 0 || growth.Pace() * 4 < line.PerSecond(line.Gain(&Stock::pieces)))))
        continue;
      best = growth.course;
      head = node;
    }
    return head;
  }

  void FindHolder(ResourceSuspect& suspect) const {
    const Census& census = evidence_.TheSnapshot().census;
    const auto stock = std::ranges::find(suspect.line.stocks, evidence_.TheSnapshot().at.uptime_ms,
                                         [](const Stock& each) { return each.at.uptime_ms; });
    if (stock == suspect.line.stocks.end() || suspect.leak.dropped) return;
    std::vector<const Holding*> holdings = stock->holdings;
    std::ranges::stable_sort(holdings, std::greater(), &Holding::amount);
    for (const Holding* holding : holdings) {
      if (holding->node > 0 && holding->node < std::ssize(census.nodes) &&
          holding->amount * 10 >= holdings.front()->amount)
        suspect.nodes.push_back(holding->node);
    }
    if (suspect.nodes.empty()) return;
    int64_t node = suspect.nodes.front();
    for (const int64_t each : suspect.nodes) {
      suspect.head = HeadAbove(each, suspect.line);
      if (suspect.head == 0) continue;
      node = each;
      break;
    }
    // A thread that pins something does so through one of its fields.
    const bool by_head = suspect.head != 0 && (!IsPile(census, suspect.head) ||
                                               suspect.line.resource == Resource::kThreads);
    suspect.leak.holder = HolderOf(census, by_head ? suspect.head : node, evidence_.ownership);
    suspect.leak.path = PathTo(census, node);
    if (suspect.line.resource == Resource::kClassLoaders) {
      if (by_head) NameThePin(suspect);
      suspect.pin = PinAbove(node);
    } else if (suspect.leak.holder == "java.lang.Thread.target" ||
               suspect.leak.holder == "java.lang.Thread.holder") {
      // These only lead to the thread's task.
      suspect.leak.holder = kRunningThread;
    }
  }

  // The registry itself is the pin, whichever library's field was the first to lead there.
  void NameThePin(ResourceSuspect& suspect) const {
    const Ownership& ownership = evidence_.ownership;
    const Rank rank = ownership.OfField(suspect.leak.holder);
    const PathStep& step = StepTo(evidence_.TheSnapshot().census, suspect.head);
    if (rank != Rank::kJdk && !ownership.IsApplication(rank) && step.kind == StepKind::kField)
      suspect.leak.holder = step.name;
  }

  // The objects that keep the loaders through their classes, and the line that made them. They
  // need not be a leak of their own: another path may have been the first to lead to the loaders.
  std::optional<Leak> PinAbove(int64_t node) const {
    const Snapshot& snapshot = evidence_.TheSnapshot();
    const Census& census = snapshot.census;
    while (node != 0 && StepTo(census, node).kind != StepKind::kImplied)
      node = census.nodes[node].parent;
    const int64_t objects = census.nodes[node].parent;
    if (objects == 0) return std::nullopt;
    const int64_t structure[] = {IsContent(census, objects) ? census.nodes[objects].parent
                                                            : objects};
    Leak pin;
    FindFeeders(evidence_.capture, snapshot, structure, evidence_.ownership, pin);
    // Any other site only made what the pinned classes hold.
    if (pin.sites.empty() || pin.sites.front().type != census.types[census.nodes[objects].type])
      return std::nullopt;
    return pin;
  }

  std::string ExcuseFor(const ResourceSuspect& suspect, bool owners_multiply, double room) const {
    const Capture& capture = evidence_.capture;
    const ResourceLine& line = suspect.line;
    const Leak& leak = suspect.leak;
    double most = 0;
    for (const Holding* holding : line.Last().holdings)
      most += holding->most ? static_cast<double>(*holding->most) : INFINITY;
    if (!owners_multiply && most - line.Last().amount < room)
      return absl::StrCat(
          "it is bounded by ",
          line.Last().pieces > 1 ? "its pools' sizes, in all " : "its pool's size of ",
          std::llround(most));
    if (suspect.head != 0) {
      // The bound counts only if the resource, too, has room for the structure when it is full.
      const Growth growth = GrowthOf(evidence_.history, *evidence_.snapshot, suspect.head);
      const double heap_room = room * growth.BytesPerSecond() / line.PerSecond(line.Gain());
      const double most_bytes = std::min(
          static_cast<double>(capture.heap.most_bytes),
          static_cast<double>(evidence_.TheSnapshot().census.nodes.front().bytes) + heap_room);
      if (const auto bound = BoundOn(evidence_.history, suspect.head, growth, evidence_.ownership,
                                     std::llround(most_bytes)))
        return absl::StrCat("it is bounded by ", *bound);
    }
    for (const std::string& name : {leak.holder, leak.place ? PlaceName(*leak.place) : ""}) {
      if (const auto reason = name.empty() ? std::nullopt : Accepting(capture, name))
        return *reason;
    }
    const auto in_scope = [&](const SitePlace& frame) {
      return evidence_.ownership.OfClass(frame.class_name) != Rank::kJdk &&
             GlobsAdmit(capture.include, capture.exclude, frame.class_name);
    };
    const bool has_scope = !capture.include.empty() || !capture.exclude.empty();
    if (has_scope && std::ranges::none_of(leak.stacks, [&](const CallStack& stack) {
          return std::ranges::any_of(stack.frames, in_scope);
        }))
      return "no class in scope was seen to acquire it";
    return "";
  }

  const Evidence& evidence_;
  const ResourceSeries& series_;
  const LineFinder finder_;
};

}  // namespace

ResourceSuspect DescribeSuspect(const Evidence& evidence, ResourceLine line) {
  return SuspectDescriber(evidence).Describe(std::move(line));
}

}  // namespace weft::verdict
