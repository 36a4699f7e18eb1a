#include "specs/crysl/separator.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"

namespace weft::crysl {

std::optional<std::string> PlainSeparator(std::string_view pattern) {
  if (pattern.empty()) return std::nullopt;
  if (pattern.size() == 1) return std::string(pattern);
  std::string plain;
  for (size_t i = 0; i < pattern.size(); ++i) {
    if (pattern[i] == '\\' && i + 1 < pattern.size() && absl::ascii_ispunct(pattern[i + 1])) {
      ++i;
    } else if (absl::StrContains("\\.[]{}()*+?^$|", pattern[i])) {
      return std::nullopt;
    }
    plain += pattern[i];
  }
  return plain;
}

}  // namespace weft::crysl
