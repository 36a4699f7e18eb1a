#include "cli/top/window.h"

#include <utf8.h>

#include <algorithm>

#include "absl/strings/ascii.h"
#include "base/escaping.h"

namespace weft {
namespace {

// How many bytes of valid UTF-8 fit, but at least one character's. Every character that is twice as
// wide lies beyond U+07FF, so all of those are taken to be.
size_t BytesThatFit(std::string_view text, size_t columns) {
  const char* end = text.begin();
  for (size_t used = 0; end != text.end();) {
    const char* next = end;
    used += utf8::next(next, text.end()) < 0x800 ? 1 : 2;
    if (used > columns && end != text.begin()) break;
    end = next;
  }
  return end - text.begin();
}

size_t FirstLineEnd(std::string_view text, size_t columns) {
  const size_t most = BytesThatFit(text, columns);
  if (most == text.size()) return most;
  const size_t lead = text.find_first_not_of(' ');
  const size_t space = text.rfind(' ', most);
  if (space != text.npos && space > lead) return space;
  const size_t dot = text.rfind('.', most - 1);
  return dot != text.npos && dot > most / 2 ? dot + 1 : most;
}

}  // namespace

std::vector<std::string> Wrapped(std::string_view text, size_t columns, size_t indent) {
  const std::string printable = Printable(text);
  std::string_view rest = printable;
  std::vector<std::string> lines;
  size_t margin = 0;
  do {
    const size_t end = FirstLineEnd(rest, columns - margin);
    lines.push_back(
        std::string(margin, ' ').append(absl::StripTrailingAsciiWhitespace(rest.substr(0, end))));
    rest = absl::StripLeadingAsciiWhitespace(rest.substr(end));
    margin = std::min(indent, columns / 4);
  } while (!rest.empty());
  return lines;
}

}  // namespace weft
