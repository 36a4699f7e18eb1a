#ifndef WEFT_ANALYSIS_SOURCES_JDK_CLASSES_H_
#define WEFT_ANALYSIS_SOURCES_JDK_CLASSES_H_

#include <set>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace weft {

// The class files of those of `names`, written as `a/B$C`, that the installed JDK has, and of their
// supertypes.
absl::StatusOr<std::vector<std::string>> ReadJdkClasses(const std::set<std::string>& names);

}  // namespace weft

#endif  // WEFT_ANALYSIS_SOURCES_JDK_CLASSES_H_
