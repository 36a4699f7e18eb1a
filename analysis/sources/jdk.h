#ifndef WEFT_ANALYSIS_SOURCES_JDK_H_
#define WEFT_ANALYSIS_SOURCES_JDK_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace weft {

// Runs `main_class` of bridge/ on the JDK that JAVA_HOME names, or else the
// one whose `javac` is on PATH. Its arguments are a file that holds `request` and a file to write,
// whose contents are returned. `purpose` is for messages, as in "reading Java sources".
absl::StatusOr<std::string> RunOnJdk(const std::string& main_class, std::string_view request,
                                     std::string_view purpose);

}  // namespace weft

#endif  // WEFT_ANALYSIS_SOURCES_JDK_H_
