#include "report/growth/trend.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

namespace weft {
namespace {

// Over a whole run, the pace changes by a factor of e to such a power. A program that speeds up or
// slows down stays within one; a cache that fills, or that evicts at random, does not.
constexpr std::array kSlopes = {0.0, -1.0, 1.0, -3.0, 3.0, -5.0, 5.0, -8.0, 8.0};

// The share of each part's objects that were followed. An empty part takes that of the next that
// has a sample, or else of the last.
std::vector<double> SampledShares(std::span<const Cohort> parts) {
  std::vector<double> shares;
  for (size_t i = 0; i < parts.size(); ++i) {
    if (parts[i].samples > 0)
      shares.resize(i + 1, static_cast<double>(parts[i].samples) / parts[i].objects);
  }
  shares.resize(parts.size(), shares.back());
  return shares;
}

// Of the samples falling in the parts that they did, given how many there are.
double LogLikelihood(std::span<const Cohort> parts, std::span<const double> shares, double slope) {
  double total = 0;
  double samples = 0;
  double sum = 0;
  for (size_t i = 0; i < parts.size(); ++i) {
    const double expected = shares[i] * std::exp(slope * static_cast<double>(i) / kCohorts);
    total += expected;
    samples += static_cast<double>(parts[i].samples);
    sum += static_cast<double>(parts[i].samples) * std::log(expected);
  }
  return sum - samples * std::log(total);
}

}  // namespace

Trend LikeliestTrend(std::span<const Cohort> parts) {
  const std::vector<double> shares = SampledShares(parts);
  const double slope = std::ranges::max(
      kSlopes, {}, [&](double candidate) { return LogLikelihood(parts, shares, candidate); });
  if (std::abs(slope) <= 1) return Trend::kSteady;
  return slope < 0 ? Trend::kFading : Trend::kRising;
}

}  // namespace weft
