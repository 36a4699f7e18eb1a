#ifndef WEFT_CLI_DRILL_SCORE_H_
#define WEFT_CLI_DRILL_SCORE_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cli/drill/plan.h"

namespace weft::drill {

struct Accused {
  Place place;
  std::optional<Resource> resource;  // An outside detector names none.

  auto operator<=>(const Accused&) const = default;
};

// One run of the program, and what the detector made of it.
struct Trial {
  std::string folder;
  std::optional<PlannedLeak> leak;  // Empty for a clean run.
  std::string failure;              // How the program ended, if not with status 0.

  // The ground truth, from the captures.
  int64_t injected = 0;
  int64_t injected_bytes = 0;
  bool capped = false;

  bool judged = true;             // False if Weft's own detector declined to judge.
  std::vector<Accused> suspects;  // Best first, each once.

  // Where the leaking line stands among the suspects, from 1. Under another resource it is no hit.
  std::optional<int> Rank() const;
};

// Counts over the trials in which something did leak. Each ratio is empty if it is 0 of 0.
struct Score {
  int64_t leaks = 0;
  int64_t found = 0;
  int64_t first = 0;
  int64_t suspects = 0;
  int64_t rank_sum = 0;

  std::optional<double> Precision() const;
  std::optional<double> Recall() const;
  std::optional<double> FirstShare() const;
  std::optional<double> MeanRank() const;  // Of those found.
};

// Of all the trials, of those of one resource, or of those that are at `percent` too.
Score ScoreOf(const std::vector<Trial>& trials, std::optional<Resource> resource = std::nullopt,
              std::optional<double> percent = std::nullopt);

// All that a drill found.
struct Results {
  Rules rules;
  std::string detector;  // The command; empty for Weft's own.
  int64_t steady_sites = 0;
  std::vector<Trial> clean;
  std::vector<Trial> leaking;
};

}  // namespace weft::drill

#endif  // WEFT_CLI_DRILL_SCORE_H_
