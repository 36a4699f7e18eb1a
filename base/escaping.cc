#include "base/escaping.h"

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"

namespace weft {
namespace {

struct Character {
  char32_t code;
  std::string_view bytes;  // Its UTF-8.
};

// Removes the first character of `text`, which is not empty. Unicode, table 3-7.
Character TakeCharacter(std::string_view& text) {
  const auto lead = static_cast<uint8_t>(text.front());
  const size_t size = lead < 0x80 ? 1 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
  bool valid = size <= text.size() && (lead < 0x80 || (lead >= 0xc2 && lead <= 0xf4));
  char32_t code = size == 1 ? lead : lead & (0x7f >> size);
  for (size_t i = 1; valid && i < size; ++i) {
    valid = (text[i] & 0xc0) == 0x80;
    code = code << 6 | (text[i] & 0x3f);
  }
  constexpr char32_t kSmallest[] = {0, 0, 0x80, 0x800, 0x10000};
  if (!valid || code < kSmallest[size] || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff)) {
    text.remove_prefix(1);
    return {0xfffd, "\xef\xbf\xbd"};
  }
  const Character character = {code, text.substr(0, size)};
  text.remove_prefix(size);
  return character;
}

// True for text that every format can take as it is, as nearly all names are.
bool IsPlain(std::string_view text) {
  static constexpr auto kSpecial = [] {
    std::array<uint8_t, 256> special = {};
    for (int c = 0; c < 256; ++c) special[c] = c < ' ' || c > '~' || c == '"' || c == '\\';
    return special;
  }();
  uint8_t special = 0;
  for (const uint8_t c : text) special |= kSpecial[c];
  return special == 0;
}

bool ActsOnTerminal(char32_t code) {
  return code < ' ' || (code >= 0x7f && code <= 0x9f) || (code >= 0x2028 && code <= 0x202e) ||
         (code >= 0x2066 && code <= 0x2069);
}

void AppendVisibly(const Character& character, std::string& out) {
  if (ActsOnTerminal(character.code)) {
    absl::StrAppend(&out, "\\u", absl::Hex(uint32_t{character.code}, absl::kZeroPad4));
  } else {
    out += character.bytes;
  }
}

bool LooksLikeFormula(std::string_view text) {
  const size_t first = text.find_first_not_of(' ');
  return first != std::string_view::npos &&
         std::string_view("=+-@\t\r\n").find(text[first]) != std::string_view::npos;
}

}  // namespace

void AppendJsonString(std::string_view text, std::string& out) {
  out += '"';
  if (IsPlain(text)) {
    out += text;
  } else {
    while (!text.empty()) {
      const Character character = TakeCharacter(text);
      if (character.code == '"' || character.code == '\\') out += '\\';
      AppendVisibly(character, out);
    }
  }
  out += '"';
}

void AppendCsvField(std::string_view text, std::string& out) {
  const bool formula = LooksLikeFormula(text);
  if (!formula && IsPlain(text) && text.find(',') == std::string_view::npos) {
    out += text;
    return;
  }
  const bool quoted = text.find_first_of(",\"\r\n") != std::string_view::npos;
  if (quoted) out += '"';
  if (formula) out += '\'';
  while (!text.empty()) {
    const Character character = TakeCharacter(text);
    if (character.code == '"') out += '"';
    if (character.code == '\n' || character.code == '\r') {
      out += character.bytes;
    } else {
      AppendVisibly(character, out);
    }
  }
  if (quoted) out += '"';
}

void AppendPrintable(std::string_view text, std::string& out) {
  if (IsPlain(text)) {
    out += text;
    return;
  }
  while (!text.empty()) AppendVisibly(TakeCharacter(text), out);
}

std::string CsvField(std::string_view text) {
  std::string out;
  AppendCsvField(text, out);
  return out;
}

std::string Printable(std::string_view text) {
  std::string out;
  AppendPrintable(text, out);
  return out;
}

}  // namespace weft
