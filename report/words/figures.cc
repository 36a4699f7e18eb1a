#include "report/words/figures.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"

namespace weft {

std::string Grouped(int64_t count) {
  std::string digits = absl::StrCat(count);
  for (size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, 1, ',');
  return digits;
}

std::string ByteSize(int64_t bytes) {
  if (bytes < 1024) return absl::StrCat(bytes, " B");
  constexpr double kRoundsToNextUnit = 1023.95;
  const char* prefix = "KMGTPE";
  double size = static_cast<double>(bytes) / 1024;
  while (size >= kRoundsToNextUnit) {
    size /= 1024;
    ++prefix;
  }
  return absl::StrFormat("%.1f %ciB", size, *prefix);
}

std::string Counted(int64_t count, std::string_view noun) {
  const std::string_view plural = noun.ends_with('s') ? "es" : "s";
  return absl::StrCat(Grouped(count), " ", noun, count == 1 ? "" : plural);
}

std::string FirstFew(std::vector<std::string> names, size_t most) {
  names.erase(std::unique(names.begin(), names.end()), names.end());
  const size_t more = names.size() - std::min(names.size(), most);
  names.resize(names.size() - more);
  return absl::StrCat(absl::StrJoin(names, ", "),
                      more > 0 ? absl::StrCat(" and ", more, " more") : "");
}

}  // namespace weft
