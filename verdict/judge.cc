#include "verdict/judge.h"

#include <algorithm>
#include <span>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "base/trend.h"
#include "verdict/heap/feeders.h"
#include "verdict/heap/heap_leaks.h"
#include "verdict/heap/holders.h"
#include "verdict/resources/account.h"
#include "verdict/resources/grouping.h"
#include "verdict/version1.h"

namespace weft {
namespace verdict {
namespace {

// A run must hold either, after warm-up. Less could be the filling of any small cache.
constexpr int64_t kLeastWorkMillis = 3000;
constexpr int64_t kLeastCollections = 6;
// What was taken apart as the program ended still leaked if it had grown for this long.
constexpr int64_t kLeastMillisBeforeTeardown = 3000;
constexpr int64_t kOldCensusMillis = 5000;
constexpr size_t kMostTeardownCensuses = 2;

bool HasWorkedEnough(const HeapSeries& heap) {
  return heap.now.work_ms >= kLeastWorkMillis || heap.settled_collections >= kLeastCollections;
}

// Whether the censuses up to `last` can show a trend.
bool HasEnoughCensuses(const HeapSeries& heap, size_t last) {
  if (last < kFewestPoints - 1) return false;
  return heap.snapshots[last + 1 - kFewestPoints].at.work_ms >= heap.snapshots[last].at.work_ms / 5;
}

// The end of a load of data makes any rise after it look like one that is dying away.
bool Rises(std::span<const double> clock, std::span<const double> bytes) {
  const Course course = TrendOf(clock, bytes).course;
  return course >= Course::kUneven ||
         (course == Course::kFading &&
          TrendOf(clock.last(kFewestPoints), bytes.last(kFewestPoints)).course == Course::kSteady);
}

class Trial {
 public:
  explicit Trial(const Capture& capture)
      : capture_(capture),
        heap_(capture.heap),
        ownership_(capture),
        history_(heap_.snapshots, ownership_) {}

  Judgement Run() && {
    const bool current = !heap_.snapshots.empty() && IsCurrent(heap_.snapshots.back());
    const size_t last = heap_.snapshots.size() - 1;
    Findings found;
    if (current) found = HearHeap(last);
    HearResources(heap_.snapshots.empty() ? std::nullopt : std::optional(last), INT64_MAX, found);
    judgement_.account = AccountOf(capture_);
    if (judgement_.account && MayHideLeak(*judgement_.account))
      found.unclear.emplace_back("the resident memory that Weft cannot explain");
    if (!heap_.snapshots.empty()) AddHolders(last);
    for (Findings::Finding& finding : found.findings) AddLatest(std::move(finding.leak), last);
    if (current) AddWhatTheEndHid(last, found.unclear);
    judgement_.excused = std::move(found.excused);
    std::ranges::stable_sort(judgement_.leaks, IsMoreUrgent);
    if (judgement_.leaks.empty())
      judgement_.not_judged = WhatIsMissing(current && HasEnoughCensuses(heap_, last), found);
    return std::move(judgement_);
  }

 private:
  // Where censuses are held back, the last may be from long ago. A dump's own census is current,
  // though in a young run it may have taken most of the work so far.
  bool IsCurrent(const Snapshot& snapshot) const {
    return snapshot.at.work_ms >= heap_.now.work_ms / 2 ||
           (snapshot.reason == capture_.reason && snapshot.at.uptime_ms >= capture_.uptime_ms);
  }

  Findings HearUpTo(size_t last) const {
    Findings found = HearHeap(last);
    HearResources(last, heap_.snapshots[last].at.uptime_ms, found);
    return found;
  }

  void HearResources(std::optional<size_t> snapshot, int64_t uptime_ms, Findings& found) const {
    const Evidence evidence{capture_, history_,  ownership_,
                            snapshot, uptime_ms, HasWorkedEnough(heap_)};
    AddResourceFindings(evidence, FindSuspects(evidence, found), found);
  }

  Findings HearHeap(size_t last) const {
    return FindHeapLeaks(capture_, history_, ownership_, last,
                         HasWorkedEnough(heap_) && HasEnoughCensuses(heap_, last));
  }

  bool Add(Leak leak) {
    const auto is_same = [&](const Leak& other) {
      const bool on_heap = leak.resource == Resource::kHeap || other.resource == Resource::kHeap;
      return other.holder == leak.holder && (on_heap || other.place == leak.place);
    };
    if (std::ranges::any_of(judgement_.leaks, is_same)) return false;
    judgement_.leaks.push_back(std::move(leak));
    return true;
  }

  // The table of sites is from after the shutdown hooks, which may have freed it.
  void AddLatest(Leak leak, size_t last) {
    const bool freed =
        leak.resource == Resource::kHeap && heap_.snapshots[last].reason == kAtExit &&
        !leak.sites.empty() &&
        LiveBytesInRows(capture_, leak.sites.front()) <= leak.sites.front().live_bytes / 2 &&
        leak.sites.front().live_bytes > leak.sites.front().live_bytes_error;
    if (freed) return AddEarlier(std::move(leak), last, "before its shutdown hooks");
    Add(std::move(leak));
  }

  void AddEarlier(Leak leak, size_t snapshot, std::string_view event) {
    const std::string holder = leak.resource == Resource::kHeap ? leak.holder : NameOf(leak);
    if (!Add(std::move(leak))) return;
    judgement_.notes.push_back(absl::StrFormat(
        "The figures of %s are from %.1f s into process %d's run, %s. The table of sites is later, "
        "and may lack its objects.",
        holder, static_cast<double>(heap_.snapshots[snapshot].at.uptime_ms) / 1000, capture_.pid,
        event));
  }

  // An OutOfMemoryError may unwind the very frames that held a leak, and a server that stops drops
  // all it had. A local variable of a program that ends by itself was only its work.
  void AddWhatTheEndHid(size_t last, std::vector<Findings::Doubt>& unclear) {
    for (size_t i = last; i-- > 0;) {
      if (heap_.snapshots[i].reason != kOutOfMemory) continue;
      for (Findings::Finding& finding : HearUpTo(i).findings)
        AddEarlier(std::move(finding.leak), i, "when the heap ran out");
      break;
    }
    if (heap_.snapshots[last].reason != kAtExit) return;
    for (size_t back = 1; back <= std::min(last, kMostTeardownCensuses); ++back) {
      const size_t before = last - back;
      const auto was_taken_apart = [&](const Findings::Trace& trace, double bytes) {
        return !trace.in_local && trace.growing_ms >= kLeastMillisBeforeTeardown &&
               history_.At(trace.key, before + 1).bytes < bytes / 2 &&
               history_.At(trace.key, last).structures == 0;
      };
      Findings found = HearUpTo(before);
      for (auto& [leak, trace] : found.findings) {
        if (was_taken_apart(trace, static_cast<double>(leak.live_bytes)))
          AddEarlier(std::move(leak), before, "before it was taken apart");
      }
      for (Findings::Doubt& doubt : found.unclear) {
        if (was_taken_apart(doubt.trace, history_.At(doubt.trace.key, before).bytes))
          unclear.push_back(std::move(doubt));
      }
    }
  }

  // What is left of a program that has taken itself apart explains nothing.
  void AddHolders(size_t last) {
    const auto bytes = [&](size_t snapshot) {
      return heap_.snapshots[snapshot].census.nodes.front().bytes;
    };
    if (last > 0 && heap_.snapshots[last].reason == kAtExit && bytes(last) < bytes(last - 1) / 2)
      --last;
    const Snapshot& latest = heap_.snapshots.back();
    if (!IsCurrent(latest) && capture_.uptime_ms - latest.at.uptime_ms >= kOldCensusMillis) {
      judgement_.notes.push_back(absl::StrFormat(
          "The holders and classes of process %d are from %.1f s into its run. weft dump counts "
          "them anew.",
          capture_.pid, static_cast<double>(heap_.snapshots[last].at.uptime_ms) / 1000));
    }
    judgement_.holders = LargestHolders(heap_.snapshots[last].census, ownership_, heap_.adds);
    for (Holder& holder : judgement_.holders) holder.pid = capture_.pid;
  }

  // What has filled a heap has no room to grow in.
  bool WasFullAtAttach() const {
    return capture_.coverage && capture_.coverage->attached && !heap_.snapshots.empty() &&
           heap_.snapshots.front().census.nodes.front().bytes > heap_.most_bytes / 8 * 7;
  }

  std::string WhatIsMissing(bool enough_censuses, const Findings& found) {
    if (WasFullAtAttach())
      return "the heap was already full when Weft attached, so its holders are the answer";
    if (!HasWorkedEnough(heap_)) {
      return absl::StrFormat(
          "the run was too short: it needs %d s of work or %d collections after warm-up, and had "
          "%.1f s and %d",
          kLeastWorkMillis / 1000, kLeastCollections, static_cast<double>(heap_.now.work_ms) / 1000,
          heap_.settled_collections);
    }
    if (heap_.put_off.value_or(false) &&
        (!enough_censuses || heap_.snapshots.back().at.work_ms < heap_.now.work_ms / 4 * 3)) {
      return "a thread is thousands of calls deep, and a census would stop the program for long";
    }
    if (!found.unclear.empty()) {
      return absl::StrCat(
          found.unclear.front().subject,
          " has grown, and it takes a longer run under load to tell whether it goes on");
    }
    if (enough_censuses) return "";
    if (heap_.waits_for_rise) return WhatLevelsLack();
    if (heap_.census_failed) return "the JVM refused a census, or had no native memory for one";
    return absl::StrCat("the run was too short for ", kFewestPoints,
                        " censuses in its last three quarters");
  }

  // A heap too large to count in a brief pause is judged by the memory that collections leave.
  std::string WhatLevelsLack() {
    std::vector<double> clock;
    std::vector<double> bytes;
    for (const HeapLevel& level : heap_.levels) {
      clock.push_back(static_cast<double>(level.work_ms));
      bytes.push_back(static_cast<double>(level.bytes));
    }
    const auto is_late = [&](double work_ms) {
      return work_ms * 5 >= static_cast<double>(heap_.now.work_ms);
    };
    const auto late = std::ranges::count_if(clock, is_late);
    const bool has_trend = std::cmp_greater_equal(late, kFewestPoints);
    if (has_trend && Rises(clock, bytes))
      return "the memory that collections leave is rising, and it takes a longer run to see why";
    if (!has_trend && (late < 2 || bytes.back() > bytes.end()[-late]))
      return "the heap is too large for a brief census, and too few collections have run to show "
             "whether it needs a long one";
    judgement_.notes.push_back(absl::StrCat(
        "A census of process ", capture_.pid,
        " would take a long pause, so it was judged by the memory that collections leave, which "
        "is level or levelling off. That hides a small leak until it has grown. weft dump takes a "
        "census."));
    return "";
  }

  const Capture& capture_;
  const HeapSeries& heap_;
  const Ownership ownership_;
  const History history_;
  Judgement judgement_;
};

}  // namespace
}  // namespace verdict

Judgement Judge(const Capture& capture) {
  if (capture.leak_search) return verdict::FromVersion1(*capture.leak_search, capture.pid);
  if (!FollowsObjects(capture.track))
    return {absl::StrCat("track ", Name(capture.track), " follows no objects")};
  if (capture.heap.most_bytes == 0) return {"the capture has no censuses"};
  return verdict::Trial(capture).Run();
}

}  // namespace weft
