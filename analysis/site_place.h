#ifndef WEFT_ANALYSIS_SITE_PLACE_H_
#define WEFT_ANALYSIS_SITE_PLACE_H_

#include <optional>
#include <string>

namespace weft {

// A line of the program.
struct SitePlace {
  std::string class_name;  // Binary.
  std::string method;
  std::optional<int> line;

  auto operator<=>(const SitePlace&) const = default;
};

}  // namespace weft

#endif  // WEFT_ANALYSIS_SITE_PLACE_H_
