#ifndef WEFT_SPECS_RULES_LANGUAGE_TOKENS_H_
#define WEFT_SPECS_RULES_LANGUAGE_TOKENS_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"

namespace weft::guards {

struct Token {
  enum class Kind : uint8_t { kEnd, kName, kNumber, kText, kSymbol };

  Kind kind = Kind::kEnd;
  std::string_view spelling;
  int line = 1;
  double number = 0;
  std::string text;  // Of a `kText`, without its quotes and escapes.
};

// A cursor over Java-like text, which must outlive it. It keeps the first error and stands at the
// end from then on, so a parser need only ask for `status()` when it is done.
class TokenReader {
 public:
  // Counts one level of a parser's recursion while it lives.
  class Level {
   public:
    explicit Level(TokenReader& in);
    Level(const Level&) = delete;
    Level& operator=(const Level&) = delete;
    ~Level() { --in_.depth_; }

   private:
    TokenReader& in_;
  };

  // In a language made with Xtext, `^name` is a name, and a text may span lines.
  enum class Dialect : uint8_t { kJava, kXtext };

  TokenReader(std::string_view source, size_t most_tokens, Dialect dialect = Dialect::kJava);

  const Token& Peek(size_t ahead = 0) const;
  bool AtEnd() const { return Peek().kind == Token::Kind::kEnd; }
  bool Sees(std::string_view spelling) const { return Peek().spelling == spelling; }
  const Token& Take();
  // Takes the next token if it is spelt so.
  bool Accept(std::string_view spelling);
  void Expect(std::string_view spelling);
  // `what` is for the message, as in "expected WHAT".
  std::string_view Name(std::string_view what);
  std::string DottedName(std::string_view what);

  // Blames the line of the token last taken. An OK status is ignored.
  void Fail(const absl::Status& status);
  void Fail(std::string_view cause) { Fail(absl::InvalidArgumentError(cause)); }
  // Blames the next token.
  void FailExpecting(std::string_view what);
  void FailAt(int line, const absl::Status& status);

  const absl::Status& status() const { return status_; }
  int error_line() const { return error_line_; }

 private:
  std::vector<Token> tokens_;  // The last is a `kEnd`.
  size_t next_ = 0;
  int depth_ = 0;
  absl::Status status_;
  int error_line_ = 0;
};

// `text` in quotes for a message, on one line and cut short if it is long.
std::string Quote(std::string_view text);

}  // namespace weft::guards

#endif  // WEFT_SPECS_RULES_LANGUAGE_TOKENS_H_
