#ifndef WEFT_ANALYSIS_SOURCES_SOURCE_SITES_H_
#define WEFT_ANALYSIS_SOURCES_SOURCE_SITES_H_

#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "analysis/site.h"
#include "classfile/inputs/inputs.h"
#include "specs/wrappers/wrapper_table.h"

namespace weft {

struct SourceSites {
  Metadata metadata;  // Its classes are not sorted. A file that does not parse is in `skipped`.
  std::string note;   // What could not be resolved, or empty.
};

// Lists the sites of Java sources, without hashes or bytecode offsets.
//
// Sources that compile are compiled in memory and handed to `describe`, so their sites are exactly
// the classes'. Otherwise, as when a dependency is missing, the sites come from the syntax trees
// and whatever names could be resolved, and how far their objects travel is unknown.
absl::StatusOr<SourceSites> DescribeSources(
    const std::vector<classfile::InputFile>& sources, const std::vector<std::string>& classpath,
    const WrapperTable& wrappers,
    absl::FunctionRef<Metadata(const std::vector<const classfile::ClassFile*>&)> describe);

}  // namespace weft

#endif  // WEFT_ANALYSIS_SOURCES_SOURCE_SITES_H_
