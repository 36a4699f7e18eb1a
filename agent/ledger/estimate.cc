#include "agent/ledger/estimate.h"

#include <algorithm>
#include <cmath>

namespace weft::agent {
namespace {

constexpr double kZSquared = 2.576 * 2.576;  // Two-sided 99%.

struct Figure {
  double value = 0;
  double variance = 0;
};

// Where the total is known exactly, the live and the dead estimates should add up to it. What they
// miss it by is shared out by their variances, which is the best linear correction.
Figure Calibrated(double total, const WeightedSum& live, const WeightedSum& dead) {
  const double variance = live.variance + dead.variance;
  const double seen = live.total + dead.total;
  double share = 1;
  if (variance > 0) {
    share = live.variance / variance;
  } else if (seen > 0) {
    share = live.total / seen;
  }
  return {live.total + share * (total - seen), share * dead.variance};
}

bool AddsUp(double total, const WeightedSum& live, const WeightedSum& dead) {
  return std::pow(total - live.total - dead.total, 2) < kZSquared * (live.variance + dead.variance);
}

int64_t Within(double value, int64_t most) {
  return std::clamp<int64_t>(std::llround(value), 0, most);
}

// Deals `total` out in proportion to the shares it is given one by one.
class Dealer {
 public:
  Dealer(int64_t total, double shares)
      : scale_(shares > 0 ? static_cast<double>(total) / shares : 0) {}

  int64_t Next(double share) {
    const int64_t before = std::llround(dealt_ * scale_);
    dealt_ += share;
    return std::llround(dealt_ * scale_) - before;
  }

 private:
  double scale_;
  double dealt_ = 0;
};

void AddGenerations(const Account& account, const Survivors& survivors, Row& row) {
  double freed_shares = 0;
  for (const Period& period : account.history) freed_shares += period.freed;
  Dealer allocated(row.allocated, account.allocated.objects.total);
  Dealer freed(row.freed, freed_shares > 0 ? freed_shares : account.allocated.objects.total);
  Dealer live(row.live, survivors.all.objects.total);
  for (const Period& period : account.history) {
    GenerationCounts counts{period.generation, allocated.Next(period.allocated),
                            freed.Next(freed_shares > 0 ? period.freed : period.allocated)};
    const auto born = survivors.born.find(period.generation);
    if (born != survivors.born.end()) {
      counts.survivors = std::min(live.Next(born->second), counts.allocated);
    }
    counts.live_bytes = std::llround(period.live_bytes);
    row.generations.push_back(counts);
  }
  if (!row.generations.empty()) row.generations.back().live_bytes = row.live_bytes;
}

}  // namespace

int64_t ErrorOf(double variance, double unit) {
  const double half = kZSquared * unit / 2;
  return static_cast<int64_t>(std::ceil(half + std::sqrt(kZSquared * variance + half * half)));
}

Row Estimate(const Account& account, const Survivors& survivors, double sampler_interval) {
  const Tally& tally = *account.tally;
  const Liveness liveness = tally.liveness;
  const Population& allocated = account.allocated;
  Row row = tally.identity;
  row.allocated = std::llround(allocated.objects.total);
  row.allocated_bytes = std::llround(allocated.bytes.total);
  row.injected = tally.injected;
  row.injected_bytes = tally.injected_bytes;
  if (row.injected == 0) row.injected_as.reset();

  const double mean_bytes = allocated.bytes.total / allocated.objects.total;
  const bool indirect = row.kind == SiteKind::kIndirect;
  const bool by_sampler = sampler_interval > 0 && (indirect || liveness == Liveness::kHeapSample);
  double unit = tally.top_weight - 1;
  double unit_bytes = unit * std::max(account.largest_sampled_bytes, mean_bytes);
  if (by_sampler) {
    unit = std::max(unit, sampler_interval / mean_bytes);
    unit_bytes = std::max(unit_bytes, sampler_interval);
  }
  row.estimated = unit > 0;
  if (indirect && by_sampler) {
    row.allocated_error = ErrorOf(allocated.objects.variance, unit);
    row.allocated_bytes_error = ErrorOf(allocated.bytes.variance, unit_bytes);
  }

  if (liveness != Liveness::kNone) {
    Figure live{survivors.all.objects.total, survivors.all.objects.variance};
    Figure live_bytes{survivors.all.bytes.total, survivors.all.bytes.variance};
    if (liveness == Liveness::kProbe && row.estimated && !by_sampler && !tally.has_rested) {
      live = Calibrated(allocated.objects.total, survivors.all.objects, account.dead.objects);
      live_bytes = Calibrated(allocated.bytes.total, survivors.all.bytes, account.dead.bytes);
    }
    // The heap sampler's totals fall short where the JIT removed objects. If they do not, the same
    // correction holds, though the bound stays as it is.
    if (liveness == Liveness::kHeapSample &&
        AddsUp(allocated.objects.total, survivors.all.objects, account.dead.objects)) {
      live.value =
          Calibrated(allocated.objects.total, survivors.all.objects, account.dead.objects).value;
      live_bytes.value =
          Calibrated(allocated.bytes.total, survivors.all.bytes, account.dead.bytes).value;
    }
    row.live = Within(live.value, row.allocated);
    row.live_bytes = tally.instance_bytes > 0 && tally.size_spread == 0
                         ? row.live * tally.instance_bytes
                         : Within(live_bytes.value, row.allocated_bytes);
    row.freed = row.allocated - row.live;
    if (row.estimated) {
      row.live_error = ErrorOf(live.variance, unit);
      row.live_bytes_error = ErrorOf(live_bytes.variance, unit_bytes);
    }
    if (row.allocated_error == 0) {
      row.live_error = std::min(row.live_error, std::max(row.live, row.freed));
      row.live_bytes_error = std::min(
          row.live_bytes_error, std::max(row.live_bytes, row.allocated_bytes - row.live_bytes));
    }
  }
  // A cell counts each object at the first one's size.
  if (const int64_t doubt = account.in_cells * tally.size_spread; doubt > 0) {
    row.estimated = true;
    row.allocated_bytes_error += doubt;
    if (liveness != Liveness::kNone)
      row.live_bytes_error += std::min(account.in_cells, row.live) * tally.size_spread;
  }
  AddGenerations(account, survivors, row);
  return row;
}

}  // namespace weft::agent
