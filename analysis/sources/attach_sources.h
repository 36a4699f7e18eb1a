#ifndef WEFT_ANALYSIS_SOURCES_ATTACH_SOURCES_H_
#define WEFT_ANALYSIS_SOURCES_ATTACH_SOURCES_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "analysis/site.h"

namespace weft {

// Gives the sites of `metadata` their `source`, from the files, folders and source jars in `roots`.
// It needs each class's name and each site's line, kind and type; `source_file` helps.
//
// A Java site gets its own expression, found by the JDK's compiler, which resolves names through
// `classpath`. Any other site gets its whole line. Returns notes for the user, one line each, on
// what was not found. Fails only if a root cannot be read.
absl::StatusOr<std::vector<std::string>> AttachSources(
    const std::vector<std::string>& roots, Metadata& metadata,
    const std::vector<std::string>& classpath = {});

// Gives each site that has a line the whole of it. Needs no compiler.
absl::Status AttachWholeLines(const std::vector<std::string>& roots, Metadata& metadata);

}  // namespace weft

#endif  // WEFT_ANALYSIS_SOURCES_ATTACH_SOURCES_H_
