#include "cli/drill/score.h"

#include <algorithm>

namespace weft::drill {
namespace {

std::optional<double> Ratio(int64_t part, int64_t whole) {
  if (whole == 0) return std::nullopt;
  return static_cast<double>(part) / static_cast<double>(whole);
}

}  // namespace

std::optional<int> Trial::Rank() const {
  if (!leak || injected == 0) return std::nullopt;
  const auto hit = std::ranges::find_if(suspects, [&](const Accused& suspect) {
    return suspect.place == leak->site.place &&
           suspect.resource.value_or(leak->resource) == leak->resource;
  });
  if (hit == suspects.end()) return std::nullopt;
  return static_cast<int>(hit - suspects.begin()) + 1;
}

std::optional<double> Score::Precision() const { return Ratio(found, suspects); }
std::optional<double> Score::Recall() const { return Ratio(found, leaks); }
std::optional<double> Score::FirstShare() const { return Ratio(first, leaks); }
std::optional<double> Score::MeanRank() const { return Ratio(rank_sum, found); }

Score ScoreOf(const std::vector<Trial>& trials, std::optional<Resource> resource,
              std::optional<double> percent) {
  Score score;
  for (const Trial& trial : trials) {
    if (!trial.leak || trial.injected == 0 || (percent && trial.leak->percent != percent)) continue;
    if (resource && trial.leak->resource != resource) continue;
    const int rank = trial.Rank().value_or(0);
    ++score.leaks;
    score.found += rank > 0 ? 1 : 0;
    score.first += rank == 1 ? 1 : 0;
    score.rank_sum += rank;
    score.suspects += std::ssize(trial.suspects);
  }
  return score;
}

}  // namespace weft::drill
