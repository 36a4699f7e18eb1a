#ifndef WEFT_REPORT_VERDICT_H_
#define WEFT_REPORT_VERDICT_H_

#include <string>
#include <vector>

#include "report/report.h"

// Leaks in words, shared by every report that people read. The text is not escaped.
namespace weft {

struct Verdict {
  std::string headline;               // The line, the type and the rate.
  std::string holder;                 // How much is live, and what holds it.
  std::vector<std::string> path;      // From a root; `Suspect::path`.
  std::string source;                 // The site's own text, if known.
  std::vector<std::string> analysis;  // Sentences on where objects are put, and what removes them.
  std::string stack_title;
  std::vector<std::string> stack;
  std::vector<std::string> other_sites;
};

Verdict VerdictOn(const Leak& leak, const Report& report);

// How many leaks there are, that there are none, or why the run could not be judged.
std::string OverallVerdict(const Report& report);

// How to get the analyser's part of the verdicts; empty if they have it, or there are none.
std::string MetadataHint(const Report& report);

// The entry that has a suspect's source and static site, or null.
const Entry* EntryOf(const Suspect& suspect, const Report& report);

}  // namespace weft

#endif  // WEFT_REPORT_VERDICT_H_
