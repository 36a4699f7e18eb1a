#ifndef WEFT_CLI_DRILL_SCORE_CARD_H_
#define WEFT_CLI_DRILL_SCORE_CARD_H_

#include <string>

#include "cli/drill/score.h"

namespace weft::drill {

// What came of one run, in a few words: `rank 1 of 2`, `missed`, `no alarm`.
std::string Verdict(const Trial& trial);

std::string TextCard(const Results& results);

// The document `weft-drill`, which docs/drills.md describes.
std::string JsonCard(const Results& results);

}  // namespace weft::drill

#endif  // WEFT_CLI_DRILL_SCORE_CARD_H_
