#ifndef WEFT_ANALYSIS_COMMAND_CLASS_PATH_H_
#define WEFT_ANALYSIS_COMMAND_CLASS_PATH_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace weft {

// The entries of `--classpath`, in which `DIR/*` is the folder's jars.
absl::StatusOr<std::vector<std::string>> SplitClassPath(std::string_view classpath);

// What javac may resolve names in: `entries`, and then the inputs that can hold classes.
std::vector<std::string> CompilerClassPath(std::vector<std::string> entries,
                                           const std::vector<std::string>& inputs);

}  // namespace weft

#endif  // WEFT_ANALYSIS_COMMAND_CLASS_PATH_H_
