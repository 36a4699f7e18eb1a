#include "analysis/places.h"

#include <algorithm>

#include "absl/strings/str_cat.h"

namespace weft {

std::string PlaceName(const SitePlace& place) {
  if (place.class_name.empty()) return "an unknown place";
  if (place.line) return absl::StrCat(place.class_name, ":", *place.line);
  return absl::StrCat(place.class_name, place.method.empty() ? "" : "#", place.method);
}

std::string FrameName(const SitePlace& frame) {
  return absl::StrCat(frame.class_name, ".", frame.method,
                      frame.line ? absl::StrCat(":", *frame.line) : "");
}

std::string PathInSourceRoot(std::string_view class_name, std::string_view source_file) {
  const size_t simple = class_name.rfind('.') + 1;
  std::string folder(class_name.substr(0, simple));
  std::ranges::replace(folder, '.', '/');
  if (!source_file.empty()) return absl::StrCat(folder, source_file);
  const std::string_view name = class_name.substr(simple);
  return absl::StrCat(folder, name.substr(0, name.find('$', 1)), ".java");
}

}  // namespace weft
