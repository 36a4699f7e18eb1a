#ifndef WEFT_REPORT_MERGE_JOIN_H_
#define WEFT_REPORT_MERGE_JOIN_H_

#include <set>
#include <string>

#include "analysis/site.h"
#include "report/report.h"

namespace weft {

// Gives each entry its static site, and each leak and holder its uses and the lines that fill it.
// Adds an entry for each site that a JVM watched but that allocated nothing. Metadata is not
// applied to a class in `changed`, or to one whose rows contradict it. Whatever is left out is
// counted in a note.
void JoinMetadata(const Metadata& metadata, Report& report,
                  const std::set<std::string>& changed = {});

}  // namespace weft

#endif  // WEFT_REPORT_MERGE_JOIN_H_
