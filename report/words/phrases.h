#ifndef WEFT_REPORT_WORDS_PHRASES_H_
#define WEFT_REPORT_WORDS_PHRASES_H_

#include <string>
#include <vector>

#include "analysis/places.h"
#include "report/report.h"

// Wording that several reports share. The text is not escaped.
namespace weft {

// What ran, and how it was watched.
std::vector<std::string> DescribeJvm(const Capture& jvm);

// `stored in a.B.CACHE`, `stays local`; empty without metadata.
std::string EscapeFact(const Entry& entry);

// Unmatched and capped injections, then the notes. Each starts with `Warning:` or `Note:`.
std::vector<std::string> Remarks(const Report& report);

// Allocated, live and injected, as far as they were measured. Each starts with a padded label.
std::vector<std::string> Totals(const Report& report);

// Injection sees objects that a sample may miss.
inline bool Ran(const Row& row) { return row.allocated > 0 || row.injected > 0; }

// The file that `--sources` found. Otherwise its path in a source root, going by the class's
// package and its `SourceFile` or, failing that, its name.
std::string SourcePath(std::string_view class_name, const Entry* entry);

// A sentence on how much the guards could see.
std::string GuardCoverage(const Report& report);

}  // namespace weft

#endif  // WEFT_REPORT_WORDS_PHRASES_H_
