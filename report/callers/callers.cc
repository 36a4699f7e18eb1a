#include "report/callers/callers.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace weft {
namespace {

double SumOf(const std::vector<double>& weights) {
  return std::accumulate(weights.begin(), weights.end(), 0.0);
}

// The first part, which has no frames, gets all that no weight speaks for.
void Deal(int64_t total, const std::vector<double>& weights, int64_t RowPart::*figure,
          std::vector<RowPart>& parts) {
  const double sum = SumOf(weights);
  double so_far = 0;
  int64_t dealt = 0;
  for (size_t i = 0; i < weights.size() && sum > 0; ++i) {
    so_far += weights[i];
    const int64_t due =
        so_far >= sum
            ? total
            : std::min<int64_t>(std::llround(static_cast<double>(total) * (so_far / sum)), total);
    parts[i].*figure = due - std::exchange(dealt, due);
  }
  parts.front().*figure += total - dealt;
}

}  // namespace

CallerShares::CallerShares(const std::vector<Capture>& jvms) {
  for (const Capture& jvm : jvms) {
    if (jvm.profile) AddProfile(*jvm.profile);
    if (!jvm.heap.snapshots.empty()) AddCensus(jvm.heap.snapshots.back());
  }
}

void CallerShares::AddProfile(const StackProfile& profile) {
  for (const SampledStack& stack : profile.stacks) {
    std::vector<SitePlace> frames;
    frames.reserve(stack.frames.size());
    for (const int64_t frame : stack.frames) frames.push_back(profile.frames[frame]);
    const FeedSite& site = profile.sites[stack.site];
    Weights& weights = sites_[{site.place, site.kind, site.type}][frames];
    weights.allocated += static_cast<double>(stack.bytes);
    weights.live += static_cast<double>(stack.live_bytes);
  }
}

void CallerShares::AddCensus(const Snapshot& snapshot) {
  for (const FeedStack& feed : snapshot.stacks) {
    const FeedSite& site = snapshot.sites[feed.site];
    sites_[{site.place, site.kind, site.type}][feed.stack.frames].seen_by_census +=
        static_cast<double>(feed.stack.seen);
  }
}

std::vector<RowPart> CallerShares::Split(const Row& row) const {
  std::vector<RowPart> parts(1);
  std::vector<double> allocated(1);
  std::vector<double> live(1);
  std::vector<double> by_census(1);
  if (const auto site = sites_.find({{row.class_name, row.method, row.line}, row.kind, row.type});
      site != sites_.end()) {
    for (const auto& [frames, weights] : site->second) {
      if (!frames.empty()) {
        parts.push_back({frames});
        for (auto* list : {&allocated, &live, &by_census}) list->push_back(0);
      }
      allocated.back() = weights.allocated;
      live.back() = weights.live;
      by_census.back() = weights.seen_by_census;
    }
  }
  // Few samples survive a busy site, but a census has stacks of its own for what grows. Who
  // allocates most says nothing of who keeps, unless there is one caller, or all is kept.
  if (SumOf(live) == 0) live = by_census;
  const auto callers = std::ranges::count_if(allocated, [](double bytes) { return bytes > 0; });
  if (callers > 0 && (row.live == row.allocated || (callers == 1 && SumOf(live) == 0)))
    live = allocated;
  Deal(row.allocated, allocated, &RowPart::allocated, parts);
  Deal(row.allocated_bytes, allocated, &RowPart::allocated_bytes, parts);
  Deal(row.live, live, &RowPart::live, parts);
  Deal(row.live_bytes, live, &RowPart::live_bytes, parts);
  std::erase_if(parts, [](const RowPart& part) {
    return part.allocated + part.allocated_bytes + part.live + part.live_bytes == 0;
  });
  return parts;
}

}  // namespace weft
