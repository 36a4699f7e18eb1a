#include "analysis/sources/source_file.h"

#include <iconv.h>

#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"

namespace weft {
namespace {

constexpr size_t kMaxExcerpt = 160;

std::optional<std::string> Convert(std::string bytes, const char* encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<intptr_t>(converter) == -1) return std::nullopt;
  const absl::Cleanup closer = [converter] { iconv_close(converter); };
  std::string text(2 * bytes.size(), '\0');
  char* in = bytes.data();
  char* out = text.data();
  size_t in_left = bytes.size();
  size_t out_left = text.size();
  iconv(converter, &in, &in_left, &out, &out_left);
  if (in_left > 0) return std::nullopt;
  text.resize(text.size() - out_left);
  return text;
}

std::string Decode(std::string_view bytes) {
  const bool wide = bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff");
  absl::ConsumePrefix(&bytes, "\xef\xbb\xbf");
  const std::string raw(bytes);
  if (std::optional<std::string> text = Convert(raw, wide ? "UTF-16" : "UTF-8")) return *text;
  return Convert(raw, "ISO-8859-1").value_or(raw);
}

}  // namespace

SourceFile::SourceFile(std::string origin, std::string_view bytes)
    : origin_(std::move(origin)), text_(Decode(bytes)) {
  for (size_t i = 0; i < text_.size(); ++i) {
    if (text_[i] == '\n' || (text_[i] == '\r' && text_[i + 1] != '\n')) {
      line_starts_.push_back(i + 1);
    }
  }
  line_starts_.push_back(text_.size());
}

std::string_view SourceFile::Line(size_t index) const {
  return std::string_view(text_).substr(line_starts_[index],
                                        line_starts_[index + 1] - line_starts_[index]);
}

std::optional<SourceSpan> SourceFile::WholeLine(int line) const {
  if (line < 1 || std::cmp_greater_equal(line, line_starts_.size())) return std::nullopt;
  const std::string_view whole = Line(line - 1);
  const std::string_view code = absl::StripLeadingAsciiWhitespace(whole);
  if (code.empty()) return std::nullopt;
  return SourceSpan{origin_, static_cast<int>(whole.size() - code.size()) + 1, Excerpt(code)};
}

std::string_view SourceFile::Package() const {
  for (size_t index = 0; index + 1 < line_starts_.size(); ++index) {
    std::string_view code = absl::StripAsciiWhitespace(Line(index));
    if (!absl::ConsumePrefix(&code, "package ")) continue;
    code = absl::StripLeadingAsciiWhitespace(code);
    return code.substr(0, code.find_first_of("; \t"));
  }
  return {};
}

std::string Excerpt(std::string_view code) {
  std::string text;
  for (const std::string_view line :
       absl::StrSplit(code, absl::ByAnyChar("\r\n"), absl::SkipWhitespace())) {
    const std::string_view part = absl::StripAsciiWhitespace(line);
    const bool joins = text.empty() || text.ends_with('(') || part.starts_with('.');
    absl::StrAppend(&text, joins ? "" : " ", part);
  }
  if (text.size() <= kMaxExcerpt) return text;
  size_t end = kMaxExcerpt;
  while (end > 0 && (text[end] & 0xC0) == 0x80) --end;  // Keeps characters whole.
  text.resize(end);
  return text + "...";
}

}  // namespace weft
