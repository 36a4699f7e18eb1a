#include "specs/memdefender/properties.h"

#include <utf8.h>

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <optional>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"

namespace weft {
namespace {

constexpr std::string_view kSeparators = "=: \t\f";

// `text` if it is UTF-8. Otherwise it is taken for ISO 8859-1, which Java's `Properties` reads.
std::string Utf8OrLatin1(std::string_view text) {
  if (utf8::is_valid(text)) return std::string(text);
  std::string converted;
  for (const unsigned char c : text) utf8::append(c, converted);
  return converted;
}

std::string_view SkipBlanks(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(" \t\f"), text.size()));
}

// Whether `line` ends with a backslash that is not itself escaped.
bool Continues(std::string_view line) {
  return (line.size() - (line.find_last_not_of('\\') + 1)) % 2 == 1;
}

// Takes `\uXXXX` off the front of `text`.
std::optional<uint32_t> ConsumeCodeUnit(std::string_view& text) {
  uint32_t unit = 0;
  if (text.size() < 6 || !text.starts_with("\\u") ||
      std::from_chars(text.data() + 2, text.data() + 6, unit, 16).ptr != text.data() + 6) {
    return std::nullopt;
  }
  text.remove_prefix(6);
  return unit;
}

// Takes a run of escaped characters off the front of `text`, as UTF-8.
std::optional<std::string> ConsumeUnicode(std::string_view& text) try {
  std::u16string units;
  while (const std::optional<uint32_t> unit = ConsumeCodeUnit(text))
    units += static_cast<char16_t>(*unit);
  if (units.empty() || units.find(u'\0') != units.npos) return std::nullopt;
  return utf8::utf16to8(units);
} catch (const utf8::invalid_utf16&) {
  return std::nullopt;
}

// Unescapes `text` up to the first unescaped character of `stops`, and leaves the rest.
std::optional<std::string> ConsumeUntil(std::string_view stops, std::string_view& text) {
  constexpr std::string_view kLetters = "tnrf";
  constexpr std::string_view kControls = "\t\n\r\f";
  std::string result;
  while (!text.empty() && stops.find(text[0]) == stops.npos) {
    if (text.starts_with("\\u")) {
      const std::optional<std::string> character = ConsumeUnicode(text);
      if (!character) return std::nullopt;
      result += *character;
    } else if (text[0] == '\\' && text.size() > 1) {
      const size_t letter = kLetters.find(text[1]);
      result += letter == kLetters.npos ? text[1] : kControls[letter];
      text.remove_prefix(2);
    } else {
      result += text[0];
      text.remove_prefix(1);
    }
  }
  return result;
}

}  // namespace

absl::StatusOr<std::vector<Property>> ParseProperties(std::string_view text,
                                                      std::string_view file) {
  const std::string unix_text =
      absl::StrReplaceAll(Utf8OrLatin1(text), {{"\r\n", "\n"}, {"\r", "\n"}});
  const std::vector<std::string_view> lines = absl::StrSplit(unix_text, '\n');
  std::vector<Property> properties;
  for (size_t next = 0; next < lines.size();) {
    const int number = static_cast<int>(next) + 1;
    std::string_view piece = SkipBlanks(lines[next++]);
    if (piece.starts_with('#') || piece.starts_with('!')) continue;
    std::string logical(piece);
    while (Continues(piece)) {
      logical.pop_back();
      piece = next < lines.size() ? SkipBlanks(lines[next++]) : "";
      logical += piece;
    }
    if (logical.empty()) continue;

    std::string_view rest = logical;
    const std::optional<std::string> key = ConsumeUntil(kSeparators, rest);
    rest = SkipBlanks(rest);
    if (absl::ConsumePrefix(&rest, "=") || absl::ConsumePrefix(&rest, ":")) rest = SkipBlanks(rest);
    const std::optional<std::string> value = ConsumeUntil("", rest);
    if (!key || !value) {
      return absl::InvalidArgumentError(
          absl::StrCat(file, ":", number, ": ", key.value_or("the key"),
                       ": \\u must be followed by the four hex digits of a character"));
    }
    properties.push_back({*key, *value, number});
  }
  return properties;
}

}  // namespace weft
