#include "specs/rules/language/tokens.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "base/status_macros.h"

namespace weft::guards {
namespace {

using Dialect = TokenReader::Dialect;

constexpr int kMostLevels = 32;
constexpr std::string_view kNoClosingQuote = "a text has no closing quote";
constexpr std::string_view kLineEnds = "\r\n";
constexpr std::string_view kNoBreakSpace = "\xC2\xA0";
constexpr std::string_view kPunctuationBlock = "\xE2\x80";  // Curly quotes, dashes and the like.
constexpr std::array<std::string_view, 12> kLongSymbols = {
    "...", "..", "&&", "||", "=>", "==", "!=", "<=", ">=", "??", "?.", ":="};

// How many bytes of white space or of one comment start `rest`; `npos` if the comment is open.
size_t BlankLength(std::string_view rest) {
  if (absl::ascii_isspace(rest.front())) return 1;
  if (rest.starts_with(kNoBreakSpace)) return kNoBreakSpace.size();
  if (rest.starts_with("//")) return std::min(rest.find_first_of(kLineEnds), rest.size());
  if (!rest.starts_with("/*")) return 0;
  const size_t end = rest.find("*/", 2);
  return end == rest.npos ? end : end + 2;
}

// A line ends in LF, CR LF or CR.
int LineEndsIn(std::string_view rest, size_t length) {
  int count = 0;
  for (size_t i = 0; i < length; ++i) {
    if (rest[i] == '\n' || (rest[i] == '\r' && !rest.substr(i + 1).starts_with('\n'))) ++count;
  }
  return count;
}

size_t WordLength(std::string_view rest) {
  const auto continues = [](std::string_view tail) {
    if (absl::ascii_isascii(tail[0])) {
      return absl::ascii_isalnum(tail[0]) || tail[0] == '_' || tail[0] == '$';
    }
    return !tail.starts_with(kNoBreakSpace) && !tail.starts_with(kPunctuationBlock);
  };
  size_t length = 0;
  while (length < rest.size() && continues(rest.substr(length))) ++length;
  return length;
}

absl::Status ReadNumber(std::string_view rest, Token& token) {
  size_t length = WordLength(rest);
  if (length + 1 < rest.size() && rest[length] == '.' && absl::ascii_isdigit(rest[length + 1])) {
    length += 1 + WordLength(rest.substr(length + 1));
  }
  token.kind = Token::Kind::kNumber;
  token.spelling = rest.substr(0, length);
  const std::string digits = absl::StrReplaceAll(token.spelling, {{"_", ""}});
  if (absl::SimpleAtod(absl::StripSuffix(digits, "L"), &token.number) &&
      std::isfinite(token.number)) {
    return absl::OkStatus();
  }
  return absl::InvalidArgumentError(absl::StrCat(Quote(token.spelling), " is not a number"));
}

absl::Status ReadText(std::string_view rest, Dialect dialect, Token& token) {
  if (dialect == Dialect::kJava) rest = rest.substr(0, rest.find_first_of(kLineEnds));
  size_t end = 1;
  while (end < rest.size() && rest[end] != rest[0]) end += rest[end] == '\\' ? 2 : 1;
  if (end >= rest.size()) return absl::InvalidArgumentError(kNoClosingQuote);
  token.kind = Token::Kind::kText;
  token.spelling = rest.substr(0, end + 1);
  std::string error;
  if (absl::CUnescape(rest.substr(1, end - 1), &token.text, &error)) return absl::OkStatus();
  return absl::InvalidArgumentError(error);
}

absl::Status ReadToken(std::string_view rest, Dialect dialect, Token& token) {
  if (absl::ascii_isdigit(rest[0])) return ReadNumber(rest, token);
  if (rest[0] == '"' || rest[0] == '\'') return ReadText(rest, dialect, token);
  if (rest.starts_with(kPunctuationBlock)) {
    return absl::InvalidArgumentError(absl::StrCat("unexpected character ", rest.substr(0, 3),
                                                   "; use plain quotes, hyphens and spaces"));
  }
  const size_t word = WordLength(rest);
  const auto symbol = std::ranges::find_if(
      kLongSymbols, [&](std::string_view spelling) { return rest.starts_with(spelling); });
  token.kind = word > 0 ? Token::Kind::kName : Token::Kind::kSymbol;
  token.spelling =
      rest.substr(0, symbol != kLongSymbols.end() ? symbol->size() : std::max<size_t>(word, 1));
  return absl::OkStatus();
}

bool EscapesName(std::string_view rest) {
  return rest.size() > 1 && rest[0] == '^' && (absl::ascii_isalpha(rest[1]) || rest[1] == '_');
}

bool SpansLines(const Token& token) {
  return token.spelling.find_first_of(kLineEnds) != token.spelling.npos;
}

absl::Status Split(std::string_view rest, size_t most_tokens, Dialect dialect,
                   std::vector<Token>& tokens, int& line) {
  while (!rest.empty()) {
    size_t length = dialect == Dialect::kXtext && EscapesName(rest) ? 1 : BlankLength(rest);
    if (length == rest.npos) return absl::InvalidArgumentError("a comment has no closing */");
    if (length == 0) {
      if (tokens.size() == most_tokens) {
        return absl::InvalidArgumentError(
            absl::StrCat("longer than the limit of ", most_tokens, " words and symbols"));
      }
      WEFT_RETURN_IF_ERROR(ReadToken(rest, dialect, tokens.emplace_back(Token{.line = line})));
      length = tokens.back().spelling.size();
    }
    line += LineEndsIn(rest, length);
    rest.remove_prefix(length);
  }
  return absl::OkStatus();
}

}  // namespace

TokenReader::Level::Level(TokenReader& in) : in_(in) {
  if (++in_.depth_ > kMostLevels) {
    in_.Fail(absl::StrCat("nested deeper than the limit of ", kMostLevels, " levels"));
  }
}

TokenReader::TokenReader(std::string_view source, size_t most_tokens, Dialect dialect) {
  int line = 1;
  absl::Status status = Split(source, most_tokens, dialect, tokens_, line);
  // A quote that was left out makes texts of what lies between the later ones.
  const auto open = status.ok() ? tokens_.end() : std::ranges::find_if(tokens_, SpansLines);
  if (open != tokens_.end()) {
    status = absl::InvalidArgumentError(kNoClosingQuote);
    line = open->line;
  }
  tokens_.push_back({.line = tokens_.empty() ? 1 : tokens_.back().line});
  FailAt(line, status);
}

const Token& TokenReader::Peek(size_t ahead) const {
  return tokens_[std::min(next_ + ahead, tokens_.size() - 1)];
}

const Token& TokenReader::Take() { return AtEnd() ? Peek() : tokens_[next_++]; }

bool TokenReader::Accept(std::string_view spelling) {
  if (!Sees(spelling)) return false;
  Take();
  return true;
}

void TokenReader::Expect(std::string_view spelling) {
  if (!Accept(spelling)) FailExpecting(Quote(spelling));
}

std::string_view TokenReader::Name(std::string_view what) {
  if (Peek().kind != Token::Kind::kName) FailExpecting(what);
  return Take().spelling;
}

std::string TokenReader::DottedName(std::string_view what) {
  std::string name(Name(what));
  while (Accept(".")) absl::StrAppend(&name, ".", Name(what));
  return name;
}

void TokenReader::Fail(const absl::Status& status) {
  FailAt(tokens_[next_ == 0 ? 0 : next_ - 1].line, status);
}

void TokenReader::FailExpecting(std::string_view what) {
  FailAt(Peek().line,
         absl::InvalidArgumentError(absl::StrCat(
             "expected ", what, AtEnd() ? " at the end" : " before " + Quote(Peek().spelling))));
}

void TokenReader::FailAt(int line, const absl::Status& status) {
  if (status.ok() || !status_.ok()) return;
  status_ = status;
  error_line_ = line;
  next_ = tokens_.size() - 1;
}

std::string Quote(std::string_view text) {
  constexpr size_t kLongest = 100;
  std::string line(text.substr(0, kLongest));
  std::ranges::replace_if(line, absl::ascii_iscntrl, ' ');
  absl::RemoveExtraAsciiWhitespace(&line);
  return absl::StrCat("\"", line, text.size() > kLongest ? "...\"" : "\"");
}

}  // namespace weft::guards
