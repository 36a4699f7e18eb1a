#include "verdict/resources/merger.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/strings/match.h"

namespace weft::verdict {
namespace {

void TakeSooner(const Leak& from, Leak& leak) {
  if (!from.exhausted_in_s || *from.exhausted_in_s >= leak.exhausted_in_s.value_or(INT64_MAX))
    return;
  leak.exhausted_in_s = from.exhausted_in_s;
  leak.limit = from.limit;
}

}  // namespace

Rank Merger::RankOfHolder(const Leak& leak) const {
  return leak.holder.empty() || absl::StrContains(leak.holder, ' ')
             ? Rank::kJdk
             : ownership_.OfField(leak.holder);
}

bool Merger::IsMadeByLibrary(const Leak& leak) const {
  if (leak.stacks.empty()) return false;
  for (const SitePlace& frame : leak.stacks.front().frames) {
    const Rank rank = ownership_.OfClass(frame.class_name);
    if (rank != Rank::kJdk) return !ownership_.IsApplication(rank);
  }
  return true;
}

bool Merger::IsApplications(const std::optional<SitePlace>& place) const {
  return place && ownership_.IsApplication(ownership_.OfClass(place->class_name));
}

// The line that has a container deploy an application says less than the one that pins it.
bool Merger::SaysMore(const Leak& other, const Leak& leak) const {
  return IsApplications(other.place) &&
         (!IsApplications(leak.place) ||
          (leak.resource == Resource::kClassLoaders && IsMadeByLibrary(leak) &&
           other.resource != leak.resource));
}

void Merger::TakeLine(const Leak& from, Leak& leak) const {
  if (!SaysMore(from, leak)) return;
  leak.place = from.place;
  leak.stacks = from.stacks;
}

void Merger::TakeHolder(const Leak& from, Leak& leak) const {
  if (!HasOwnHolder(from) || from.holder == leak.holder) return;
  if (!leak.dropped && leak.resource != Resource::kClassLoaders && !HasOwnHolder(leak)) {
    leak.holder = from.holder;
    leak.path = from.path;
  } else if (std::ranges::count(leak.other_holders, from.holder) == 0) {
    leak.other_holders.push_back(from.holder);
  }
}

void Merger::TakeResource(const ResourceSuspect& suspect, Leak& leak) const {
  // Stock is the same memory over again.
  if (!suspect.line.within.empty() && suspect.line.resource == leak.resource) return;
  const std::optional<SitePlace>& place = suspect.leak.place;
  TakeLine(suspect.leak, leak);
  if (place && place != leak.place && std::ranges::count(leak.also_at, *place) == 0)
    leak.also_at.push_back(*place);
  for (const Taken& more : suspect.leak.taken) {
    const auto same = std::ranges::find_if(leak.taken, [&](const Taken& each) {
      return each.resource == more.resource && each.kind == more.kind;
    });
    if (same == leak.taken.end()) {
      leak.taken.push_back(more);
      continue;
    }
    same->amount += more.amount;
    same->error = std::llround(std::hypot(same->error, more.error));
    same->pieces += more.pieces;
    same->per_minute += more.per_minute;
  }
  leak.bytes_per_minute += suspect.leak.bytes_per_minute;
  TakeHolder(suspect.leak, leak);
  TakeSooner(suspect.leak, leak);
}

void Merger::TakeHeap(Findings::Finding heap, Findings::Finding& finding) const {
  Leak& leak = finding.leak;
  Leak& from = heap.leak;
  TakeHolder(from, leak);
  TakeSooner(from, leak);
  leak.live += from.live;
  leak.live_bytes += from.live_bytes;
  leak.bytes_per_minute += from.bytes_per_minute;
  const bool is_chief = !std::exchange(leak.counted, true) || from.holder == leak.holder;
  if (!is_chief) return;
  finding.trace.key = heap.trace.key;
  finding.trace.in_local = heap.trace.in_local;
  leak.structure = std::move(from.structure);
  TakeLine(from, leak);
  if (from.holder == leak.holder && IsApplications(from.put_at) && from.put_at != leak.place)
    leak.put_at = from.put_at;
}

}  // namespace weft::verdict
