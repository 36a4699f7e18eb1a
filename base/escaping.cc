#include "base/escaping.h"

#include <utf8.h>

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"

namespace weft {
namespace {

// Calls `visit` with each character. What is not UTF-8 becomes U+FFFD.
void ForEachCharacter(std::string_view text, const auto& visit) {
  for (const char32_t code : utf8::utf8to32(utf8::replace_invalid(text))) visit(code);
}

bool ActsOnTerminal(char32_t code) {
  return code < ' ' || (code >= 0x7f && code <= 0x9f) || (code >= 0x2028 && code <= 0x202e) ||
         (code >= 0x2066 && code <= 0x2069);
}

void AppendVisibly(char32_t code, std::string& out) {
  if (ActsOnTerminal(code)) {
    absl::StrAppend(&out, "\\u", absl::Hex(uint32_t{code}, absl::kZeroPad4));
  } else {
    utf8::append(code, out);
  }
}

bool LooksLikeFormula(std::string_view text) {
  const size_t first = text.find_first_not_of(' ');
  return first != std::string_view::npos &&
         std::string_view("=+-@\t\r\n").find(text[first]) != std::string_view::npos;
}

}  // namespace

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

void AppendCsvField(std::string_view text, std::string& out) {
  const bool formula = LooksLikeFormula(text);
  if (!formula && IsPlain(text) && text.find(',') == std::string_view::npos) {
    out += text;
    return;
  }
  const bool quoted = text.find_first_of(",\"\r\n") != std::string_view::npos;
  if (quoted) out += '"';
  if (formula) out += '\'';
  ForEachCharacter(text, [&](char32_t code) {
    if (code == '"') out += '"';
    if (code == '\n' || code == '\r') {
      out += static_cast<char>(code);
    } else {
      AppendVisibly(code, out);
    }
  });
  if (quoted) out += '"';
}

void AppendPrintable(std::string_view text, std::string& out) {
  if (IsPlain(text)) {
    out += text;
    return;
  }
  ForEachCharacter(text, [&](char32_t code) { AppendVisibly(code, out); });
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
