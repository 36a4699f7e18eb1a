#ifndef WEFT_SPECS_CONFIG_SITE_PATTERN_H_
#define WEFT_SPECS_CONFIG_SITE_PATTERN_H_

#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace weft {

// Some code: `a.B:48`, `a.B#open` or a glob over class names.
struct SitePattern {
  std::string text;  // As the user wrote it.
  std::string class_glob;
  std::optional<std::string> method;
  std::optional<int> line;
  bool ignore_case = false;  // MemDefender's sites match in any letter case.

  // `class_name` is a binary name; `site_line` is empty without debug information.
  bool Matches(std::string_view class_name, std::string_view method_name,
               std::optional<int> site_line) const;
};

// Reads `CLASS[#METHOD][:LINE]`.
absl::StatusOr<SitePattern> ParseSitePattern(std::string_view text);

}  // namespace weft

#endif  // WEFT_SPECS_CONFIG_SITE_PATTERN_H_
