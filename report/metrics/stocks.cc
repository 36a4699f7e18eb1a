#include "report/metrics/stocks.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <string_view>
#include <utility>

namespace weft {

std::vector<Taken> StocksOf(const Capture& capture) {
  if (!capture.resources || capture.resources->readings.empty()) return {};
  std::map<std::pair<Resource, std::string_view>, Taken> sums;
  for (const Holding& holding : capture.resources->readings.back().holdings) {
    const ResourceSource& source = capture.resources->sources[holding.source];
    if (!source.within.empty() && source.capped) continue;
    Taken& sum =
        sums.try_emplace({source.resource, source.kind}, Taken{source.resource, source.kind})
            .first->second;
    sum.amount += holding.amount;
    sum.error = std::llround(std::hypot(sum.error, holding.error));
    sum.pieces += holding.pieces;
  }
  std::vector<Taken> stocks;
  for (auto& [key, sum] : sums) stocks.push_back(std::move(sum));
  std::ranges::stable_sort(
      stocks, {}, [](const Taken& each) { return std::pair(each.resource, -each.amount); });
  return stocks;
}

}  // namespace weft
