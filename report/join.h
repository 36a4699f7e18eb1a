#ifndef WEFT_REPORT_JOIN_H_
#define WEFT_REPORT_JOIN_H_

#include "analysis/site.h"
#include "report/report.h"

namespace weft {

// Gives each entry its static site and each leak the uses of its holder, and adds an entry for each
// site that was watched but allocated nothing. Metadata that contradicts what ran in a class is not
// applied to that class. Whatever is left out is counted in a note.
void JoinMetadata(const Metadata& metadata, Report& report);

}  // namespace weft

#endif  // WEFT_REPORT_JOIN_H_
