#include "verdict/heap/feeders.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "verdict/series/paths.h"

namespace weft::verdict {
namespace {

constexpr int kOutside = -1;
constexpr size_t kMostSites = 20;
constexpr size_t kMostStacks = 3;

// How much a site tells of the leak, from the most.
enum class Role : uint8_t {
  kEntry,  // It makes what is put in.
  kPart,   // It makes the structure's own nodes and arrays, and so is where entries are put in.
  kInner,  // It makes what the entries refer to.
};

struct Candidate {
  Role role = Role::kInner;
  int64_t node = 0;
  int64_t recent_bytes = 0;
  LeakSite site;
  SitePlace line;  // The most surely the application's, of its own and its callers'.
  Rank rank = Rank::kJdk;
};

class Feeders {
 public:
  Feeders(const Capture& capture, const Snapshot& snapshot, std::span<const int64_t> heads,
          const Ownership& ownership)
      : capture_(capture),
        snapshot_(snapshot),
        census_(snapshot.census),
        ownership_(ownership),
        head_(heads.front()),
        depths_(census_.nodes.size(), kOutside) {
    for (int64_t id = 1; id < std::ssize(depths_); ++id) {
      const int above = depths_[census_.nodes[id].parent];
      if (above != kOutside) depths_[id] = above + 1;
      if (std::ranges::count(heads, id) > 0) depths_[id] = 0;
      if (census_.nodes[id].parent == head_ && IsContent(census_, id) &&
          (content_ == 0 || census_.nodes[id].bytes > census_.nodes[content_].bytes)) {
        content_ = id;
      }
    }
  }

  void Describe(Leak& leak) const {
    const std::vector<Candidate> candidates = Candidates();
    const bool has_entry = !candidates.empty() && candidates.front().role == Role::kEntry;
    const int64_t entry = has_entry ? candidates.front().node : EntryNode();
    const PathNode& head = census_.nodes[head_];
    leak.buffer = content_ == 0 && head.slots > 0 && head.own_bytes > head.bytes / 10 * 9 &&
                  head.objects < head.own_bytes / 1024;
    leak.path = PathTo(census_, entry);
    if (entry == head_ && head.via != 0) leak.path.push_back(census_.steps[head.via].name);
    const bool sampled = !candidates.empty() && candidates.front().node == entry;
    leak.type = sampled ? candidates.front().site.type : census_.types[census_.nodes[entry].type];
    ChooseLine(candidates, leak);
    AddSites(candidates, leak);
  }

 private:
  int64_t EntryNode() const { return content_ != 0 ? content_ : head_; }

  Role RoleOf(const Feed& feed) const {
    if (depths_[feed.node] == 1 && IsContent(census_, feed.node) &&
        feed.membership == Membership::kStructure)
      return Role::kEntry;
    if (depths_[feed.node] > 0 || IsPile(census_, feed.node) ||
        feed.membership == Membership::kBeyond)
      return Role::kInner;
    // A chain's links are its entries.
    const bool same_type =
        snapshot_.sites[feed.site].type == census_.types[census_.nodes[feed.node].type];
    if (same_type && content_ == 0) return Role::kEntry;
    return feed.membership == Membership::kPart || content_ == 0 ? Role::kPart : Role::kInner;
  }

  std::vector<CallStack> StacksOf(int64_t site, int64_t node) const {
    std::vector<CallStack> here;
    std::vector<CallStack> nearby;
    for (const FeedStack& stack : snapshot_.stacks) {
      if (stack.site == site && depths_[stack.node] != kOutside)
        (stack.node == node ? here : nearby).push_back(stack.stack);
    }
    if (here.empty()) here = std::move(nearby);
    std::ranges::stable_sort(here, std::greater(), &CallStack::seen);
    here.resize(std::min(here.size(), kMostStacks));
    return here;
  }

  void FindLine(Candidate& candidate) const {
    candidate.line = candidate.site.place;
    candidate.rank = ownership_.OfClass(candidate.line.class_name);
    if (candidate.site.stacks.empty()) return;
    for (const SitePlace& frame : candidate.site.stacks.front().frames) {
      const Rank rank = ownership_.OfClass(frame.class_name);
      if (rank > candidate.rank) std::tie(candidate.line, candidate.rank) = std::pair(frame, rank);
    }
  }

  // Where no entry was sampled, their class may still have only one site that made enough of it.
  std::optional<Candidate> ByElimination() const {
    const PathNode& entries = census_.nodes[content_];
    const Row* only = nullptr;
    for (const Row& row : capture_.rows) {
      if (row.type != census_.types[entries.type] || row.allocated * 2 < entries.structures)
        continue;
      if (only != nullptr && (only->class_name != row.class_name || only->line != row.line))
        return std::nullopt;
      only = &row;
    }
    // The JDK makes its own classes in many places that no row counts exactly.
    if (only == nullptr || only->kind == SiteKind::kIndirect) return std::nullopt;
    return Candidate{Role::kEntry,
                     content_,
                     entries.own_bytes,
                     {.place = {only->class_name, only->method, only->line},
                      .kind = only->kind,
                      .type = only->type,
                      .live = entries.structures,
                      .live_bytes = entries.own_bytes}};
  }

  // The most telling first.
  std::vector<Candidate> Candidates() const {
    std::vector<Candidate> candidates;
    for (const Feed& feed : snapshot_.feeds) {
      if (depths_[feed.node] == kOutside) continue;
      const FeedSite& site = snapshot_.sites[feed.site];
      candidates.push_back({RoleOf(feed),
                            feed.node,
                            feed.recent_bytes,
                            {site.place,
                             site.kind,
                             site.type,
                             false,
                             feed.objects,
                             feed.bytes,
                             feed.bytes_error,
                             0,
                             {},
                             StacksOf(feed.site, feed.node)}});
    }
    if (content_ != 0 && std::ranges::count(candidates, Role::kEntry, &Candidate::role) == 0) {
      if (std::optional<Candidate> only = ByElimination()) candidates.push_back(*std::move(only));
    }
    for (Candidate& candidate : candidates) FindLine(candidate);
    std::ranges::stable_sort(candidates, {}, [&](const Candidate& each) {
      const PathNode& node = census_.nodes[each.node];
      // A pool makes its threads when it is used. The line that made the pool is to blame.
      const bool by_the_way = IsPile(census_, head_) && each.site.kind == SiteKind::kIndirect;
      return std::tuple(by_the_way, each.role, depths_[each.node], -node.bytes, each.node,
                        each.site.type != census_.types[node.type], -each.recent_bytes);
    });
    return candidates;
  }

  static bool Calls(const Candidate& put, const SitePlace& place) {
    return put.site.stacks.empty() ||
           std::ranges::any_of(put.site.stacks.front().frames, [&](const SitePlace& frame) {
             return frame.class_name == place.class_name && frame.method == place.method;
           });
  }

  // One path may lead to several structures, as to all of Clojure's atoms, and the others have
  // lines too. So it is the line that made the most of the parts, through whichever sites.
  static const Candidate* WherePutIn(const std::vector<Candidate>& candidates) {
    std::map<std::pair<int64_t, SitePlace>, int64_t> bytes;
    for (const Candidate& each : candidates) {
      if (each.role == Role::kPart) bytes[{each.node, each.line}] += each.recent_bytes;
    }
    const Candidate* put = nullptr;
    for (const Candidate& each : candidates) {
      if (each.role != Role::kPart) continue;
      if (put == nullptr || each.rank > put->rank ||
          (each.rank == put->rank && each.node == put->node &&
           bytes[{each.node, each.line}] > bytes[{put->node, put->line}])) {
        put = &each;
      }
    }
    return put;
  }

  // The line that makes an entry, if that method goes on to have it put in. An entry that is made
  // somewhere else, as a request is, says less than the line that keeps it.
  void ChooseLine(const std::vector<Candidate>& candidates, Leak& leak) const {
    const Candidate* best = nullptr;
    for (const Candidate& candidate : candidates) {
      if (best == nullptr || candidate.rank > best->rank) best = &candidate;
    }
    const Candidate* put = WherePutIn(candidates);
    if (put != nullptr && put->rank == best->rank && !Calls(*put, best->line)) best = put;
    if (best != nullptr) {
      leak.place = best->line;
      leak.stacks = best->site.stacks;
    }
    const std::optional<SitePlace> add = OnlyLineThatAdds(leak.holder);
    if (add && (best == nullptr || (best->role == Role::kInner && put == nullptr) ||
                ownership_.OfClass(add->class_name) > best->rank)) {
      leak.place = add;
      leak.stacks.clear();
    }
    leak.put_at = put != nullptr && !leak.buffer ? put->line : add;
    if (leak.put_at == leak.place) leak.put_at.reset();
  }

  std::optional<SitePlace> OnlyLineThatAdds(const std::string& holder) const {
    std::optional<SitePlace> only;
    for (const FieldUse& add : capture_.heap.adds) {
      if (add.field != holder) continue;
      if (only) return std::nullopt;
      only = {add.class_name, add.method, add.line};
    }
    return only;
  }

  // An estimate yields to what is known exactly, and to the site's own row in the table.
  void HoldToKnownFigures(LeakSite& site, const Leak& leak) const {
    int64_t most = leak.live_bytes;
    const int64_t in_rows = LiveBytesInRows(capture_, site);
    if (in_rows > site.live_bytes / 2) most = std::min(most, in_rows);
    if (site.live_bytes <= most) return;
    site.live = std::llround(static_cast<double>(site.live) * static_cast<double>(most) /
                             static_cast<double>(site.live_bytes));
    site.live_bytes = most;
  }

  void AddSites(const std::vector<Candidate>& candidates, Leak& leak) const {
    double recent_bytes = 0;
    for (const Candidate& candidate : candidates)
      recent_bytes += static_cast<double>(candidate.recent_bytes);
    std::map<std::tuple<SitePlace, SiteKind, std::string>, size_t> positions;
    for (const Candidate& candidate : candidates) {
      const LeakSite& more = candidate.site;
      const auto [position, added] =
          positions.try_emplace({more.place, more.kind, more.type}, leak.sites.size());
      if (added) {
        leak.sites.push_back({more.place, more.kind, more.type, leak.buffer, 0, 0, 0, 0,
                              PathTo(census_, candidate.node), more.stacks});
      }
      LeakSite& site = leak.sites[position->second];
      site.live += more.live;
      site.live_bytes += more.live_bytes;
      site.live_bytes_error =
          std::llround(std::hypot(site.live_bytes_error, more.live_bytes_error));
      site.bytes_per_minute +=
          std::llround(static_cast<double>(leak.bytes_per_minute) *
                       static_cast<double>(candidate.recent_bytes) / std::max(recent_bytes, 1.0));
    }
    if (leak.sites.empty()) return;
    std::stable_sort(
        leak.sites.begin() + 1, leak.sites.end(),
        [](const LeakSite& a, const LeakSite& b) { return a.live_bytes > b.live_bytes; });
    leak.sites.resize(std::min(leak.sites.size(), kMostSites));
    for (LeakSite& site : leak.sites) HoldToKnownFigures(site, leak);
  }

  const Capture& capture_;
  const Snapshot& snapshot_;
  const Census& census_;
  const Ownership& ownership_;
  const int64_t head_;
  int64_t content_ = 0;      // Its heaviest, if it has any.
  std::vector<int> depths_;  // Of each node below a head.
};

}  // namespace

int64_t LiveBytesInRows(const Capture& capture, const LeakSite& site) {
  int64_t bytes = 0;
  for (const Row& row : capture.rows) {
    if (row.line == site.place.line && row.kind == site.kind && row.type == site.type &&
        row.class_name == site.place.class_name && row.method == site.place.method) {
      bytes += row.live_bytes;
    }
  }
  return bytes;
}

void FindFeeders(const Capture& capture, const Snapshot& snapshot, std::span<const int64_t> nodes,
                 const Ownership& ownership, Leak& leak) {
  Feeders(capture, snapshot, nodes, ownership).Describe(leak);
}

}  // namespace weft::verdict
