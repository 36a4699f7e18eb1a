#ifndef WEFT_REPORT_WORDS_VERDICT_H_
#define WEFT_REPORT_WORDS_VERDICT_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "report/report.h"

// Leaks in words, shared by every report that people read. The text is not escaped.
namespace weft {

struct Verdict {
  std::string headline;               // The line, the type and the rate.
  std::string holder;                 // How much is live, and what holds it.
  std::string outlook;                // When the heap runs out, if that is known.
  std::vector<std::string> path;      // From a root; `Leak::path`.
  std::string source;                 // The site's own text, if known.
  std::vector<std::string> analysis;  // Sentences on where objects are put, and what removes them.
  std::string stack_title;
  std::vector<std::string> stack;
  std::vector<std::string> other_sites;
};

Verdict VerdictOn(const Leak& leak, const Report& report);

// The lines that follow the holder and the outlook, for a terminal. `limit` is for the other sites.
std::string Particulars(const Verdict& verdict, size_t limit);

// How many leaks there are, that there are none, or why the run could not be judged.
std::string OverallVerdict(const Report& report);

// How to get the analyser's part of the verdicts; empty if they have it, or there are none.
std::string MetadataHint(const Report& report);

// A sentence for each structure that grows and is no leak.
std::vector<std::string> Excuses(const Report& report);

// ` in 300 entries`, or nothing.
std::string InEntries(std::optional<int64_t> entries);

// `a.B.CACHE: 1.5 MiB in 300 entries, added to at a.B:12`.
std::string HolderLine(const Holder& holder, const Report& report);

// The entry that has the source and static site of the leak's line, or null.
const Entry* EntryOf(const Leak& leak, const Report& report);

}  // namespace weft

#endif  // WEFT_REPORT_WORDS_VERDICT_H_
