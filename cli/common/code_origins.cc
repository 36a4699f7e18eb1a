#include "cli/common/code_origins.h"

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/strip.h"

namespace weft {

std::string FileOfOrigin(std::string_view location) {
  absl::ConsumePrefix(&location, "jar:");
  absl::ConsumePrefix(&location, "file:");
  std::string_view rest = location.substr(0, location.find('!'));
  std::string path;
  while (!rest.empty()) {
    // `File.toURL` escapes nothing, so a percent sign may stand for itself.
    const bool escaped = rest.size() >= 3 && rest[0] == '%' && absl::ascii_isxdigit(rest[1]) &&
                         absl::ascii_isxdigit(rest[2]);
    path += escaped ? absl::HexStringToBytes(rest.substr(1, 2)) : std::string(1, rest[0]);
    rest.remove_prefix(escaped ? 3 : 1);
  }
  return path;
}

}  // namespace weft
