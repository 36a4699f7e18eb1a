#include "agent/census/feeds.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>
#include <utility>

#include "agent/ledger/estimate.h"

namespace weft::agent {
namespace {

constexpr size_t kMostSamples = 1 << 15;
constexpr size_t kMostStacksKept = 192;

// The rows that gained the most, and some of the others that gained at all.
constexpr size_t kLeadingRows = 12;
constexpr size_t kRandomRows = 12;
// About ten stacks for each row from one census to the next.
constexpr int64_t kUptimePerGap = 64;
constexpr int64_t kShortestGapNanos = 4'000'000;
constexpr int64_t kLongestGapNanos = 5'000'000'000;

struct FeedSum {
  Population all;
  double recent_bytes = 0;
};

}  // namespace

Samples::Samples(JNIEnv* jni, Ledger& ledger, Stacks& stacks)
    : ledger_(ledger), witnesses_(stacks.Witnesses(jni)), records_(ledger.Pin(kMostSamples)) {
  for (const Record& record : records_) handles_.push_back(static_cast<jweak>(record.handle));
  for (const Witness& witness : witnesses_) handles_.push_back(witness.object);
}

void Samples::AddFeeds(std::span<const heap::SamplePlace> places, Snapshot& snapshot) const {
  absl::flat_hash_map<uint32_t, int64_t> positions;
  const auto site_of = [&](uint32_t account) {
    const auto [entry, added] = positions.try_emplace(account, snapshot.sites.size());
    if (added) {
      const Row& row = ledger_.IdentityOf(account);
      snapshot.sites.push_back({{row.class_name, row.method, row.line}, row.kind, row.type});
    }
    return entry->second;
  };

  const int64_t recent_from = snapshot.at.work_ms / 4 / Timeline::kMillisPerTick;
  std::map<std::tuple<uint32_t, Membership, uint32_t>, FeedSum> sums;
  for (size_t i = 0; i < records_.size(); ++i) {
    if (places[i].node == 0) continue;
    const Record& record = records_[i];
    FeedSum& sum = sums[{places[i].node, places[i].membership, record.account}];
    sum.all.Add(record);
    if (record.born >= recent_from) sum.recent_bytes += record.weight * record.Bytes();
  }
  for (const auto& [key, sum] : sums) {
    if (sum.recent_bytes == 0) continue;
    const auto [node, membership, account] = key;
    snapshot.feeds.push_back(
        {node, membership, site_of(account), std::llround(sum.all.objects.total),
         std::llround(sum.all.bytes.total),
         ErrorOf(sum.all.bytes.variance, sum.all.bytes.variance / sum.all.bytes.total),
         std::llround(sum.recent_bytes)});
  }

  struct Seen {
    uint32_t node = 0;
    const Witness* witness = nullptr;
    int64_t times = 0;
  };
  std::vector<Seen> seen;
  std::map<std::pair<uint32_t, const void*>, size_t> known;
  for (size_t i = 0; i < witnesses_.size(); ++i) {
    const uint32_t node = places[records_.size() + i].node;
    if (node == 0) continue;
    const auto [place, added] = known.try_emplace({node, witnesses_[i].frames.get()}, seen.size());
    if (added) seen.push_back({node, &witnesses_[i]});
    ++seen[place->second].times;
  }
  std::ranges::stable_sort(seen, std::greater(), &Seen::times);
  seen.resize(std::min(seen.size(), kMostStacksKept));
  for (const auto& [node, witness, times] : seen) {
    FeedStack& stack =
        snapshot.stacks.emplace_back(node, site_of(witness->account), CallStack{times});
    for (const Frame& frame : *witness->frames) stack.stack.frames.push_back(frame.Place());
  }
}

absl::flat_hash_map<uint32_t, double> Samples::BytesByAccount(
    std::span<const heap::SamplePlace> places) const {
  absl::flat_hash_map<uint32_t, double> bytes;
  for (size_t i = 0; i < records_.size(); ++i) {
    if (places[i].node != 0) bytes[records_[i].account] += records_[i].weight * records_[i].Bytes();
  }
  return bytes;
}

void StackFocus::Update(absl::flat_hash_map<uint32_t, double> bytes_by_account, int64_t uptime_ms) {
  std::vector<std::pair<double, TrackedRow*>> gains;
  for (TrackedRow* row : rows_.All()) {
    const auto now = bytes_by_account.find(row->account);
    if (now == bytes_by_account.end()) continue;
    // Half of an earlier gain still counts, since a sparse row has no new sample every time.
    const auto [before, first] = before_.try_emplace(row->account, 0);
    if (now->second > before->second) gains.emplace_back(now->second - before->second, row);
    before->second = first ? now->second : (before->second + now->second) / 2;
  }
  std::ranges::stable_sort(gains, std::greater(), [](const auto& gain) { return gain.first; });
  std::vector<TrackedRow*> focus;
  for (size_t i = 0; i < gains.size(); ++i) {
    if (i < kLeadingRows ||
        random_.Fraction() * static_cast<double>(gains.size() - kLeadingRows) < kRandomRows) {
      focus.push_back(gains[i].second);
    }
  }
  stacks_.Focus(std::move(focus), std::clamp(uptime_ms * 1'000'000 / kUptimePerGap,
                                             kShortestGapNanos, kLongestGapNanos));
}

}  // namespace weft::agent
