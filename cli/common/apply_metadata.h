#ifndef WEFT_CLI_COMMON_APPLY_METADATA_H_
#define WEFT_CLI_COMMON_APPLY_METADATA_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "analysis/site.h"
#include "report/report.h"

namespace weft {

// What `--sites` names: one file of metadata, or the application's classes, archives and folders,
// which are then analysed.
absl::StatusOr<Metadata> LoadSites(const std::vector<std::string>& paths);

// Joins metadata with a report. A class that never ran leaves no rows to compare, so
// each is first compared with the JVMs' class paths, as far as those are still as they were.
void ApplyMetadata(const Metadata& metadata, Report& report);

}  // namespace weft

#endif  // WEFT_CLI_COMMON_APPLY_METADATA_H_
