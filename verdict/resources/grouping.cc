#include "verdict/resources/grouping.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/strings/str_cat.h"
#include "verdict/resources/merger.h"
#include "verdict/series/paths.h"

namespace weft::verdict {
namespace {

// The chief first.
using Party = std::vector<const ResourceSuspect*>;

bool HasKind(const ResourceSuspect& suspect, std::string_view kind) {
  return std::ranges::count(suspect.leak.taken, kind, &Taken::kind) > 0;
}

bool IsOfPlatformThreads(const ResourceSuspect& suspect, const ResourceSeries& series) {
  return suspect.line.resource == Resource::kThreads &&
         !SourcesOf(suspect.line, series, false).front().first->declared;
}

bool KeepsPace(double pace, const ResourceLine& line) {
  const auto is_near = [&](double gain) {
    return std::abs(line.PerSecond(gain) - pace) < pace / 4;
  };
  return is_near(line.Gain(&Stock::pieces)) || (!IsInBytes(line.resource) && is_near(line.Gain()));
}

double PaceOf(const ResourceSuspect& suspect) {
  return suspect.line.PerSecond(suspect.line.Gain(&Stock::pieces));
}

// For each of one there are as many of the other.
bool AreInStep(double pace, double other) {
  constexpr double kMostForOne = 8;
  const double ratio = std::max(pace / other, other / pace);
  return pace > 0 && other > 0 && ratio <= kMostForOne && std::abs(ratio - std::round(ratio)) < 0.1;
}

bool AreInOneMethod(const std::optional<SitePlace>& place, const std::optional<SitePlace>& other) {
  return place && other && place->class_name == other->class_name && place->method == other->method;
}

class Grouper {
 public:
  Grouper(const Evidence& evidence, std::vector<ResourceSuspect> suspects, Findings& found)
      : evidence_(evidence),
        ownership_(evidence.ownership),
        census_(evidence.snapshot ? &evidence.history.snapshots()[*evidence.snapshot].census
                                  : nullptr),
        found_(found),
        suspects_(std::move(suspects)) {}

  void Run() {
    if (ExcusedThreads() != nullptr) DropThreadPile(found_);
    std::vector<Party> parties;
    for (const ResourceSuspect& suspect : suspects_) {
      if (const std::string excuse = ExcuseOf(suspect); !excuse.empty()) {
        Excuse(suspect, excuse);
        continue;
      }
      const auto party = std::ranges::find_if(parties, [&](const Party& others) {
        return std::ranges::any_of(others, [&](auto* other) { return GoesWith(suspect, *other); });
      });
      if (party != parties.end()) {
        party->push_back(&suspect);
      } else if (suspect.line.within.empty() || suspect.line.place) {
        parties.push_back({&suspect});
      } else {
        found_.unclear.emplace_back(absl::StrCat("the stock of each ", suspect.line.within));
      }
    }
    std::vector<Findings::Finding> findings;
    findings.reserve(parties.size());
    for (const Party& party : parties) findings.push_back(FindingOf(party));
    std::ranges::move(findings, std::back_inserter(found_.findings));
  }

 private:
  bool IsInThreads(const ResourceSuspect& suspect) const {
    if (suspect.nodes.empty()) return false;
    int64_t top = suspect.head != 0 ? suspect.head : suspect.nodes.front();
    // Among a server's own threads, a few more do not stand out.
    while (suspect.head == 0 && census_->nodes[top].parent != 0) top = census_->nodes[top].parent;
    return StepTo(*census_, top).kind == StepKind::kThread;
  }

  // If threads grow, and none of them leak.
  const ResourceSuspect* ExcusedThreads() const {
    const ResourceSuspect* excused = nullptr;
    for (const ResourceSuspect& suspect : suspects_) {
      if (!IsOfPlatformThreads(suspect, *evidence_.capture.resources)) continue;
      if (suspect.excuse.empty()) return nullptr;
      if (excused == nullptr) excused = &suspect;
    }
    return excused;
  }

  // A part has the excuse of its whole, and what each thread keeps has that of the threads.
  std::string ExcuseOf(const ResourceSuspect& suspect) const {
    if (!suspect.excuse.empty()) return suspect.excuse;
    if (suspect.head != 0 && IsInThreads(suspect) && ExcusedThreads() != nullptr)
      return ExcusedThreads()->excuse;
    std::string excuse;
    for (const ResourceSuspect& whole : suspects_) {
      if (!HasKind(whole, suspect.line.within)) continue;
      if (whole.excuse.empty()) return "";
      excuse = whole.excuse;
    }
    return excuse;
  }

  void Excuse(const ResourceSuspect& suspect, const std::string& reason) {
    if (!suspect.line.within.empty()) return;
    const Taken total = TotalTaken(suspect.leak);
    std::erase_if(found_.excused, [&](const Excused& excused) {
      return !excused.taken && excused.holder == suspect.leak.holder;
    });
    found_.excused.push_back(
        {NameOf(suspect.leak), IsInBytes(total.resource) ? total.amount : 0, reason, total});
  }

  bool Holds(int64_t head, const ResourceSuspect& suspect) const {
    return head != 0 && std::ranges::any_of(suspect.nodes, [&](int64_t node) {
             return IsWithin(*census_, node, head);
           });
  }

  // Such as the opening of a stream and its first read.
  bool AreStepsOfOneTask(const Leak& leak, double pace, const ResourceSuspect& other) const {
    const bool held_apart = merger_.HasOwnHolder(leak) && merger_.HasOwnHolder(other.leak) &&
                            leak.holder != other.leak.holder;
    return !held_apart && AreInOneMethod(leak.place, other.leak.place) &&
           AreInStep(pace, PaceOf(other));
  }

  bool GoesWith(const ResourceSuspect& suspect, const ResourceSuspect& other) const {
    if (suspect.leak.place && suspect.leak.place == other.leak.place) return true;
    if (AreStepsOfOneTask(suspect.leak, PaceOf(suspect), other)) return true;
    // As the buffers are that the JDK keeps for each thread.
    const bool in_jdk =
        suspect.leak.place && ownership_.OfClass(suspect.leak.place->class_name) == Rank::kJdk;
    if (in_jdk &&
        (AreInStep(PaceOf(suspect), PaceOf(other)) || KeepsPace(PaceOf(suspect), other.line)))
      return true;
    if (!suspect.line.place && HasKind(other, suspect.line.within)) return true;
    if (!IsInThreads(suspect) && !IsInThreads(other))
      return Holds(suspect.head, other) || Holds(other.head, suspect);
    // All threads have one path, whichever line started them.
    const ResourceSeries& series = *evidence_.capture.resources;
    const bool threads = IsOfPlatformThreads(suspect, series);
    return threads != IsOfPlatformThreads(other, series) &&
           IsInThreads(threads ? other : suspect) &&
           (KeepsPace(other.line.PerSecond(other.line.Gain(&Stock::pieces)), suspect.line) ||
            KeepsPace(suspect.line.PerSecond(suspect.line.Gain(&Stock::pieces)), other.line));
  }

  // The JDK's lists of cleaners, and a pool's own tables, grow with a resource and hold none of it.
  bool KeepsBooksOn(const Findings::Finding& finding, const ResourceSuspect& suspect) const {
    const std::string& holder = finding.leak.holder;
    const Rank rank = merger_.RankOfHolder(finding.leak);
    const bool fed_elsewhere = merger_.IsApplications(finding.leak.place) &&
                               !AreInOneMethod(finding.leak.place, suspect.leak.place);
    if (rank == Rank::kJdk) return !fed_elsewhere && KeepsPace(finding.trace.pace, suspect.line);
    return !ownership_.IsApplication(rank) && !suspect.leak.stacks.empty() &&
           PackageOf(PackageOf(holder)) ==
               PackageOf(suspect.leak.stacks.front().frames.front().class_name);
  }

  bool GoesWith(const Findings::Finding& finding, const ResourceSuspect& suspect) const {
    const Leak& heap = finding.leak;
    if (heap.holder == kRunningThread && IsOfPlatformThreads(suspect, *evidence_.capture.resources))
      return true;
    return (heap.place && heap.place == suspect.leak.place) ||
           (!heap.sites.empty() && heap.sites.front().place == suspect.leak.place) ||
           std::ranges::any_of(heap.structure.nodes,
                               [&](int64_t head) { return Holds(head, suspect); }) ||
           AreStepsOfOneTask(heap, finding.trace.pace, suspect) || KeepsBooksOn(finding, suspect);
  }

  Findings::Finding FindingOf(Party party) {
    // The first step is the one that should be undone.
    for (const ResourceSuspect*& later : party) {
      const Leak& first = party.front()->leak;
      if (later->leak.type == first.type && later->line.within.empty() &&
          AreInOneMethod(later->leak.place, first.place) &&
          later->leak.place->line < first.place->line)
        std::swap(later, party.front());
    }
    const ResourceSuspect& chief = *party.front();
    Findings::Finding finding{chief.leak};
    finding.trace.growing_ms = chief.line.Last().at.uptime_ms - chief.line.First().at.uptime_ms;
    for (size_t i = 1; i < party.size(); ++i) merger_.TakeResource(*party[i], finding.leak);
    std::vector<Findings::Finding> others;
    for (Findings::Finding& heap : found_.findings) {
      if (std::ranges::any_of(party, [&](auto* suspect) { return GoesWith(heap, *suspect); })) {
        merger_.TakeHeap(std::move(heap), finding);
      } else {
        others.push_back(std::move(heap));
      }
    }
    found_.findings = std::move(others);
    if (chief.pin && finding.leak.place == chief.leak.place)
      merger_.TakeLine(*chief.pin, finding.leak);
    std::stable_partition(finding.leak.taken.begin(), finding.leak.taken.end(),
                          [&](const Taken& each) { return each.resource == chief.leak.resource; });
    return finding;
  }

  const Evidence& evidence_;
  const Ownership& ownership_;
  const Merger merger_{ownership_};
  const Census* const census_;
  Findings& found_;
  const std::vector<ResourceSuspect> suspects_;
};

}  // namespace

void AddResourceFindings(const Evidence& evidence, std::vector<ResourceSuspect> suspects,
                         Findings& found) {
  Grouper(evidence, std::move(suspects), found).Run();
}

}  // namespace weft::verdict
