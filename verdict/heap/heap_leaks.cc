#include "verdict/heap/heap_leaks.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "absl/strings/str_cat.h"
#include "specs/glob.h"
#include "verdict/heap/feeders.h"
#include "verdict/heap/holders.h"
#include "verdict/series/bounds.h"
#include "verdict/series/growth.h"
#include "verdict/series/paths.h"

namespace weft::verdict {
namespace {

// Growth of this much matters at any pace, and is worth a remark if it is no leak.
constexpr double kMuchBytes = 1 << 20;
// Less must be fast enough to matter in the life of a server: this is 8 MiB a day.
constexpr double kSlowestBytesPerSecond = 100;
// The JDK and libraries go on filling small tables of their own for a long time. Below this, a leak
// must be of the application's own objects, and must never have fallen.
constexpr double kLittleBytes = 64 << 10;
constexpr double kFewestSmallEntries = 16;

class Examiner {
 public:
  Examiner(const Capture& capture, const History& history, const Ownership& ownership, size_t last)
      : capture_(capture),
        history_(history),
        ownership_(ownership),
        last_(last),
        snapshot_(history.snapshots()[last]),
        census_(snapshot_.census) {}

  Findings Run(bool long_enough) && {
    if (long_enough) AddLeaks(GrowingHeads());
    if (found_.findings.empty()) AddLeaks(HeadOfFullHeap());
    return std::move(found_);
  }

  Findings Run(std::vector<Head> heads) && {
    AddLeaks(std::move(heads));
    return std::move(found_);
  }

 private:
  void Excuse(const Head& head, std::string reason) {
    const auto same = std::ranges::find(found_.excused, head.holder, &Excused::holder);
    Excused& excused = same == found_.excused.end() ? found_.excused.emplace_back() : *same;
    const int64_t bytes = std::llround(head.growth.to.bytes);
    if (bytes >= excused.retained_bytes) excused = {head.holder, bytes, std::move(reason)};
  }

  bool GrowsWithClasses(const Head& head) const {
    const int64_t classes =
        snapshot_.classes_loaded - history_.snapshots()[head.growth.from.snapshot].classes_loaded;
    return !ownership_.IsApplication(ownership_.OfField(head.holder)) &&
           head.growth.Bytes() < static_cast<double>(classes * kBytesPerClass);
  }

  bool IsLibrarysLittle(const Head& head) const {
    return head.growth.Bytes() < kMuchBytes && !history_.IsOfDumps() &&
           !ownership_.IsApplication(ownership_.OfField(head.holder));
  }

  // A pool's few idle connections may by chance be more at each census.
  bool IsSmallPool(const Head& head) const {
    const double gained = head.growth.Entries();
    return gained > 0 && gained < kFewestSmallEntries && IsLibrarysLittle(head);
  }

  // After a long start-up, a leak has had few censuses and little time to gain weight.
  bool MayBeYoungLeak(const Head& head) const {
    const Growth& growth = head.growth;
    return !history_.IsOfDumps() && !IsInLocal(census_, head.node) && growth.never_fell &&
           growth.Bytes() >= std::max(kLittleBytes, growth.from.bytes) &&
           growth.Entries() >= kFewestSmallEntries &&
           ownership_.IsApplication(ownership_.OfField(head.holder));
  }

  Findings::Trace TraceOf(const Head& head) const {
    return {history_.KeyOf(last_, head.node), IsInLocal(census_, head.node),
            head.growth.to.at.uptime_ms - head.growth.from.at.uptime_ms, head.growth.Pace()};
  }

  bool Leaks(const Head& head) {
    const Growth& growth = head.growth;
    const bool much = growth.Bytes() >= kMuchBytes;
    if (!much && growth.BytesPerSecond() < kSlowestBytesPerSecond) return false;
    if (IsSmallPool(head) || GrowsWithClasses(head)) return false;
    const std::optional<std::string> bound =
        BoundOn(history_, head.node, growth, ownership_, capture_.heap.most_bytes);
    if (much && bound) {
      Excuse(head, absl::StrCat("it is bounded by ", *bound));
    } else if (much && growth.course == Course::kFading) {
      Excuse(head, "its pace is dying away");
    } else if (growth.course == Course::kUneven && !bound && (much || MayBeYoungLeak(head)) &&
               !Accepting(capture_, head.holder)) {
      found_.unclear.push_back({head.holder, TraceOf(head)});
    }
    return !bound && growth.course == Course::kSteady;
  }

  // A dump may have caught a request at work, and two may have caught two requests.
  bool MayBeWorkInHand(int64_t node) const {
    if (!IsInLocal(census_, node)) return false;
    const PathStep& step = StepTo(census_, node);
    return history_.At(history_.KeyOf(last_, node), last_ - 1).structures == 0 ||
           (last_ == 1 && step.kind == StepKind::kLocal && !step.name.ends_with(".main"));
  }

  // The outermost structures that grow. All that they hold grows with them.
  std::vector<Head> GrowingHeads() {
    std::vector<Head> heads;
    std::vector<bool> inside(census_.nodes.size());
    std::vector<bool> in_pool(census_.nodes.size());
    for (int64_t id = 1; id < std::ssize(census_.nodes); ++id) {
      inside[id] = inside[census_.nodes[id].parent] || StepTo(census_, id).kind == StepKind::kSoft;
      in_pool[id] = in_pool[census_.nodes[id].parent];
      // The JVM's own, and a class's constants, grow as code first runs.
      const StepKind kind = StepTo(census_, id).kind;
      if (inside[id] || kind == StepKind::kJvm || kind == StepKind::kImplied) continue;
      Growth growth = GrowthOf(history_, last_, id);
      if (growth.course == Course::kLevel) continue;
      if (history_.IsOfDumps() && MayBeWorkInHand(id)) growth.course = Course::kUneven;
      Head head{id, growth, HolderOf(census_, id, ownership_)};
      // Each further connection brings its own buffers.
      if (in_pool[id] && growth.to.structures > growth.from.structures && IsLibrarysLittle(head))
        continue;
      if (growth.course == Course::kSteady && IsSmallPool(head)) in_pool[id] = true;
      if (!Leaks(head)) continue;
      // The readings of threads say whether those leak, and one of them may have a leak of its own.
      inside[id] = kind != StepKind::kThread || !capture_.resources;
      heads.push_back(std::move(head));
    }
    return heads;
  }

  // A heap that fills too fast for a trend has still been filled by something.
  std::vector<Head> HeadOfFullHeap() const {
    const auto live = static_cast<double>(census_.nodes.front().bytes);
    const double share = live / static_cast<double>(capture_.heap.most_bytes);
    const bool ran_out = snapshot_.reason == kOutOfMemory;
    // A JVM that is told to die of the error takes no census then, and its last is a periodic one.
    if (share < (ran_out ? 0.4 : 0.6) || (!ran_out && capture_.reason != "periodic")) return {};
    for (const int64_t id : HeavyStructures(census_)) {
      const Readings readings = history_.Of(history_.KeyOf(last_, id), last_);
      const auto earlier = std::ranges::find_if(
          readings.rbegin(), readings.rend(),
          [&](auto& each) { return each.bytes <= readings.back().bytes * 0.8; });
      const Growth growth{Course::kSteady, earlier == readings.rend() ? Reading{} : *earlier,
                          readings.back()};
      const Growth latest{Course::kSteady, readings.size() > 1 ? readings.end()[-2] : Reading{},
                          growth.to};
      // It is not slowing, and would take the rest of the heap in thrice the time of its last
      // fifth.
      const double seconds =
          static_cast<double>(growth.to.at.uptime_ms - growth.from.at.uptime_ms) / 1000;
      const bool racing = earlier != readings.rend() &&
                          latest.BytesPerSecond() * seconds * 3 > live / share - live &&
                          latest.BytesPerSecond() > growth.BytesPerSecond() / 2;
      const bool lately =
          readings.size() == 1 ||
          (earlier != readings.rend() && growth.from.at.uptime_ms * 2 > growth.to.at.uptime_ms) ||
          latest.Bytes() > growth.to.bytes / 5;
      if (growth.to.bytes > live / 4 && (racing || (ran_out && lately)) &&
          (ran_out || !BoundOn(history_, id, growth, ownership_, capture_.heap.most_bytes))) {
        return {{id, growth, HolderOf(census_, id, ownership_)}};
      }
    }
    return {};
  }

  // Of the heads of one leak, the chief first.
  Findings::Finding Describe(const std::vector<Head>& heads) const {
    const Head& first = heads.front();
    Leak leak{.holder = first.holder, .pid = capture_.pid, .counted = true};
    std::vector<int64_t> nodes;
    std::set<Key> keys;
    double rate = 0;
    int64_t entries = 0;
    for (const Head& head : heads) {
      const Key key = history_.KeyOf(last_, head.node);
      if (head.holder == first.holder) nodes.push_back(head.node);
      leak.live += census_.nodes[head.node].objects;
      leak.live_bytes += census_.nodes[head.node].bytes;
      if (key == history_.KeyOf(last_, first.node)) entries += EntriesOf(census_, head.node);
      if (keys.insert(key).second) rate += head.growth.BytesPerSecond();
    }
    leak.bytes_per_minute = std::llround(rate * 60);
    const int64_t room =
        std::max<int64_t>(capture_.heap.most_bytes - census_.nodes.front().bytes, 0);
    if (rate > 0)
      leak.exhausted_in_s =
          snapshot_.reason == kOutOfMemory ? 0 : std::llround(static_cast<double>(room) / rate);
    FindFeeders(capture_, snapshot_, nodes, ownership_, leak);
    leak.structure = StructureAt(census_, first.holder, std::move(nodes));
    if (entries > 0 && !leak.buffer) leak.entries = entries;
    return {std::move(leak), TraceOf(first)};
  }

  // Dumps have no sites, so it is the holder or what it holds that can be the application's.
  bool IsApplications(const Leak& leak) const {
    return ownership_.IsApplication(ownership_.OfField(leak.holder)) ||
           std::ranges::any_of(leak.structure.held, [&](const Held& held) {
             return ownership_.IsApplication(ownership_.OfClass(held.type));
           });
  }

  // Says what it leaves out, where that is worth saying.
  bool IsTooSlightForDumps(const Head& head, const Leak& leak) {
    // A thread's weight is in its stack, and a pool may still be starting its threads.
    if (StepTo(census_, head.node).kind == StepKind::kThread &&
        head.growth.Entries() >= kFewestSmallEntries) {
      if (last_ == 1) found_.unclear.emplace_back("the number of threads");
      return last_ == 1;
    }
    if (head.growth.Bytes() < kLittleBytes) return true;
    const double much = std::min(kMuchBytes, static_cast<double>(census_.nodes.front().bytes) / 10);
    if (head.growth.Bytes() >= much || IsApplications(leak)) return false;
    Excuse(head, "it has gained little, and nothing of the application's");
    return true;
  }

  bool IsTooSlight(const Head& head, const Leak& leak) const {
    if (head.growth.Bytes() >= kLittleBytes || history_.IsOfRounds()) return false;
    return !head.growth.never_fell || head.growth.Entries() < kFewestSmallEntries ||
           leak.sites.empty() ||
           !ownership_.IsApplication(ownership_.OfClass(leak.sites.front().place.class_name));
  }

  // Only code in scope has sites. So `--include` keeps a build tool's own JVM out of the verdict.
  bool IsOutOfScope(const Leak& leak) const {
    const std::string_view holder = leak.holder;
    return leak.sites.empty() &&
           !GlobsAdmit(capture_.include, capture_.exclude, holder.substr(0, holder.rfind('.')));
  }

  bool HoldsOthersObjects(const Head& head) const {
    return census_.nodes[head.node].shared > EntriesOf(census_, head.node) / 2;
  }

  // An index beside a list, or the finalizers of what leaks: it gains as many entries, and they are
  // another structure's objects.
  bool IsSecondHolder(const Head& head, const Head& of) const {
    return HoldsOthersObjects(head) &&
           std::abs(head.growth.Pace() - of.growth.Pace()) < head.growth.Pace() / 4;
  }

  void AddLeaks(std::vector<Head> heads) {
    std::ranges::stable_sort(heads, {}, [&](const Head& head) {
      return std::pair(HoldsOthersObjects(head), -census_.nodes[head.node].bytes);
    });
    std::vector<std::vector<Head>> groups;
    for (Head& head : heads) {
      const auto group = std::ranges::find_if(groups, [&](const std::vector<Head>& others) {
        return std::ranges::count(others, head.holder, &Head::holder) > 0 ||
               IsSecondHolder(head, others.front());
      });
      (group == groups.end() ? groups.emplace_back() : *group).push_back(std::move(head));
    }
    for (const std::vector<Head>& group : groups) {
      Findings::Finding finding = Describe(group);
      if (history_.IsOfDumps() ? IsTooSlightForDumps(group.front(), finding.leak)
                               : IsTooSlight(group.front(), finding.leak))
        continue;
      if (IsOutOfScope(finding.leak)) {
        Excuse(group.front(), "no class in scope holds it or was seen to feed it");
        continue;
      }
      if (std::optional<std::string> reason = Accepting(capture_, group.front().holder)) {
        Excuse(group.front(), *std::move(reason));
        continue;
      }
      std::vector<std::string>& others = finding.leak.other_holders;
      for (const Head& head : group) {
        if (!IsPile(census_, group.front().node) && head.holder != finding.leak.holder &&
            std::ranges::count(others, head.holder) == 0)
          others.push_back(head.holder);
      }
      found_.findings.push_back(std::move(finding));
    }
  }

  const Capture& capture_;
  const History& history_;
  const Ownership& ownership_;
  const size_t last_;
  const Snapshot& snapshot_;
  const Census& census_;
  Findings found_;
};

}  // namespace

std::optional<std::string> Accepting(const Capture& capture, std::string_view holder) {
  for (const AcceptedHolder& accepted : capture.heap.accepted) {
    if (GlobMatches(accepted.holder, holder))
      return absl::StrCat(accepted.origin, " accepts it: ", accepted.reason);
  }
  return std::nullopt;
}

Findings FindHeapLeaks(const Capture& capture, const History& history, const Ownership& ownership,
                       size_t last, bool long_enough) {
  return Examiner(capture, history, ownership, last).Run(long_enough);
}

Findings DescribeHeapLeaks(const Capture& capture, const History& history,
                           const Ownership& ownership, std::vector<Head> heads) {
  return Examiner(capture, history, ownership, history.snapshots().size() - 1)
      .Run(std::move(heads));
}

}  // namespace weft::verdict
