#ifndef WEFT_REPORT_WORDS_OVERVIEW_H_
#define WEFT_REPORT_WORDS_OVERVIEW_H_

#include <string>

#include "report/report.h"
#include "report/words/colour.h"

// What a terminal shows of a whole run at a glance.
namespace weft {

// Of `OverallVerdict`. A run that was only partly judged is not good news.
Tone ToneOfAnswer(const Report& report);

// `Reachable objects take 24.9 MiB, 9% of the heap's limit of 256.0 MiB.` Empty without a census.
std::string ReachableSentence(const Report& report);

}  // namespace weft

#endif  // WEFT_REPORT_WORDS_OVERVIEW_H_
