#include "report/words/colour.h"

#include <unistd.h>

#include <cstdlib>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"

namespace weft {

bool IsCapableTerminal(int descriptor) {
  const char* const kind = std::getenv("TERM");
  return isatty(descriptor) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

Palette Palette::For(int descriptor) {
  const char* const refused = std::getenv("NO_COLOR");
  return {IsCapableTerminal(descriptor) && (refused == nullptr || *refused == '\0')};
}

std::string Palette::Paint(Tone tone, std::string_view text) const {
  if (!coloured || tone == Tone::kPlain) return std::string(text);
  static constexpr std::string_view kCodes[] = {"", "1;31", "1;32", "33", "1", "2"};
  return absl::StrJoin(
      absl::StrSplit(text, '\n'), "\n", [&](std::string* out, std::string_view line) {
        if (!line.empty())
          absl::StrAppend(out, "\x1b[", kCodes[static_cast<size_t>(tone)], "m", line, "\x1b[0m");
      });
}

}  // namespace weft
