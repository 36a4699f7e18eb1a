#ifndef WEFT_ANALYSIS_SOURCES_COMPILE_SOURCES_H_
#define WEFT_ANALYSIS_SOURCES_COMPILE_SOURCES_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "analysis/site.h"
#include "classfile/inputs/inputs.h"

namespace weft {

// The class files of as many of `sources` as compile. The others are added to `skipped`.
absl::StatusOr<std::vector<std::string>> CompileSources(
    const std::vector<classfile::InputFile>& sources, const std::vector<std::string>& classpath,
    std::vector<Skipped>& skipped);

}  // namespace weft

#endif  // WEFT_ANALYSIS_SOURCES_COMPILE_SOURCES_H_
