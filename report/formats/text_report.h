#ifndef WEFT_REPORT_FORMATS_TEXT_REPORT_H_
#define WEFT_REPORT_FORMATS_TEXT_REPORT_H_

#include <cstddef>
#include <string>

#include "report/report.h"
#include "report/words/colour.h"

namespace weft {

// The report for a terminal: the answer, each verdict, memory, holders, sites and the run.
// Each list stops after `limit` items and says how many it left out.
std::string TextReport(const Report& report, size_t limit, Palette palette = {});

// A few lines for the end of a run: the verdicts, how full the heap is, the totals, the first sites
// if nothing is wrong, and the caveats.
std::string TextSummary(const Report& report, Palette palette = {}, bool with_heap = true);

// What a reader of the figures alone would miss: unmatched and capped injections, the number of
// skipped classes, and the notes.
std::string TextCaveats(const Report& report);

}  // namespace weft

#endif  // WEFT_REPORT_FORMATS_TEXT_REPORT_H_
