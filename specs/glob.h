#ifndef WEFT_SPECS_GLOB_H_
#define WEFT_SPECS_GLOB_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"

namespace weft {

// `**` matches any text, `*` any text without a dot, and `?` one character that is not a dot.
bool GlobMatches(std::string_view glob, std::string_view text, bool ignore_case = false);

// Whether `glob` matches the binary name `class_name`, or a class that it is nested in.
bool GlobCoversClass(std::string_view glob, std::string_view class_name, bool ignore_case = false);

// Whether a glob of `include`, unless that is empty, and none of `exclude` covers the class.
bool GlobsAdmit(const std::vector<std::string>& include, const std::vector<std::string>& exclude,
                std::string_view class_name);

// Refuses a glob that no binary class name could match, saying what to write instead.
absl::Status CheckClassGlob(std::string_view glob);

// The same for a glob over types as Java writes them, which may end in `[]`.
absl::Status CheckTypeGlob(std::string_view glob);

}  // namespace weft

#endif  // WEFT_SPECS_GLOB_H_
