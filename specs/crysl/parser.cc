#include "specs/crysl/parser.h"

#include <algorithm>
#include <array>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "base/files/messages.h"
#include "specs/crysl/citations.h"
#include "specs/crysl/clause_parser.h"
#include "specs/rules/language/signatures.h"
#include "specs/rules/language/tokens.h"

namespace weft::crysl {
namespace {

using guards::Token;
using guards::TokenReader;
using Part = OrderBuilder::Part;

constexpr size_t kMostTokens = 20'000;
constexpr size_t kMostEvents = 256;
constexpr size_t kMostClauses = 256;
constexpr std::array<std::string_view, 12> kSections = {
    "OBJECTS",  "FORBIDDEN", "EXCEPTIONS", "EVENTS",     "ORDER",           "CONSTRAINTS",
    "REQUIRES", "ENSURES",   "NEGATES",    "WEAKNESSES", "VULNERABILITIES", "REFERENCES"};

class Parser {
 public:
  explicit Parser(std::string_view text) : in_(text, kMostTokens, TokenReader::Dialect::kXtext) {}

  absl::StatusOr<Syntax> Run(std::string_view file) && {
    syntax_.line = in_.Peek().line;
    if (absl::AsciiStrToUpper(in_.Peek().spelling) != "SPEC") in_.FailExpecting("SPEC");
    in_.Take();
    const absl::StatusOr<std::string> type = guards::ParseClassName(guards::ReadType(in_));
    in_.Fail(type.status());
    syntax_.type = type.value_or("");
    in_.Accept(";");
    while (!in_.AtEnd()) Section();
    for (const Forbidden& each : syntax_.forbidden) {
      if (!each.instead.empty()) in_.FailAt(each.line, syntax_.labels.CheckDeclared(each.instead));
    }
    if (!in_.status().ok()) return At(absl::StrCat(file, ":", in_.error_line()), in_.status());
    return std::move(syntax_);
  }

 private:
  // In another letter case, a heading stands alone on its line.
  bool AtHeading() const {
    const Token& token = in_.Peek();
    const std::string upper = absl::AsciiStrToUpper(token.spelling);
    const bool alone = in_.Peek(1).line > token.line || in_.Peek(1).kind == Token::Kind::kEnd;
    return std::ranges::count(kSections, upper) > 0 && (upper == token.spelling || alone);
  }

  void Section() {
    const bool known = AtHeading();
    const std::string name = absl::AsciiStrToUpper(in_.Take().spelling);
    if (!known) return in_.Fail(UnknownWordError("section", name, kSections));
    if (name == "ORDER") return Order();
    while (!in_.AtEnd() && !AtHeading()) {
      // A misspelt heading would be blamed for what follows it.
      const Token& word = in_.Peek();
      if (word.spelling.size() > 4 && std::ranges::all_of(word.spelling, absl::ascii_isupper) &&
          in_.Peek(1).line > word.line && !in_.Peek(1).spelling.starts_with(':'))
        break;
      Statement(name);
      in_.Expect(";");
    }
    if (name == "EVENTS") syntax_.labels.Resolve(in_);
    if (name == "EXCEPTIONS") exceptions_.Resolve(in_);
  }

  void Statement(std::string_view section) {
    if (syntax_.events.size() > kMostEvents ||
        syntax_.clauses.size() + syntax_.promises.size() > kMostClauses) {
      return in_.Fail("a rule has at most 256 events and 256 clauses");
    }
    const Token& first = in_.Peek();
    if (section == "OBJECTS") {
      std::string type = guards::ReadType(in_);
      syntax_.variables.push_back({std::string(in_.Name("a variable's name")), std::move(type)});
    } else if (section == "FORBIDDEN") {
      Forbid();
    } else if (section == "EXCEPTIONS") {
      Exception();
    } else if (section == "EVENTS") {
      Event();
    } else if (section == "CONSTRAINTS" || section == "REQUIRES") {
      syntax_.clauses.push_back(ParseClause(in_, syntax_));
      syntax_.clauses.back().text = TextSince(first);
    } else if (section == "ENSURES" || section == "NEGATES") {
      syntax_.promises.push_back(ParsePromise(in_, syntax_, section == "ENSURES"));
      syntax_.promises.back().text = TextSince(first);
    } else if (section == "WEAKNESSES") {
      syntax_.weaknesses.push_back(ParseCatalogueEntry(in_, "CWE", 1));
    } else if (section == "VULNERABILITIES") {
      syntax_.weaknesses.push_back(ParseCatalogueEntry(in_, "CVE", 2));
    } else {
      syntax_.references.push_back(ParseReference(in_));
    }
  }

  // What was read since `first`, as it was written.
  std::string TextSince(const Token& first) const {
    constexpr size_t kLongest = 200;
    std::string text;
    for (const Token* token = &first; token != &in_.Peek() && in_.status().ok(); ++token) {
      if (text.size() > kLongest) return text + " ...";
      if (token != &first && token[-1].spelling.end() != token->spelling.begin()) text += ' ';
      text += token->spelling;
    }
    return text;
  }

  // Reads `name(a, b)`, with `parameter` giving the type of each but `_`.
  template <typename Parameter>
  guards::CallPattern Signature(const Parameter& parameter) {
    const std::string written = in_.DottedName("a method");
    guards::CallPattern pattern{.types = {syntax_.type},
                                .name = written.substr(written.rfind('.') + 1)};
    if (pattern.name == syntax_.type.substr(syntax_.type.find_last_of("/$") + 1))
      pattern.name = guards::kConstructor;
    in_.Expect("(");
    while (!in_.Sees(")") && !in_.AtEnd()) {
      pattern.parameters.push_back(parameter(in_.Accept("_")));
      if (!in_.Accept(",")) break;
    }
    in_.Expect(")");
    return pattern;
  }

  void Forbid() {
    Forbidden& forbidden = syntax_.forbidden.emplace_back(Forbidden{in_.Peek().line});
    forbidden.pattern = Signature(
        [&](bool any) { return guards::CallPattern::Parameter{any ? "" : guards::ReadType(in_)}; });
    if (in_.Accept("=>")) forbidden.instead = in_.Name("a label");
  }

  void Exception() {
    if (exceptions_.Declare(in_, static_cast<int>(syntax_.exceptions.size())).empty()) return;
    const absl::StatusOr<std::string> type = guards::ParseLangClassName(guards::ReadType(in_));
    in_.Fail(type.status());
    syntax_.exceptions.push_back(type.value_or(""));
  }

  void Event() {
    Call call{.line = in_.Peek().line};
    if (syntax_.labels.Declare(in_, static_cast<int>(syntax_.events.size())).empty()) return;
    if (in_.Peek(1).spelling == "=") {
      if (!in_.Accept("_") && !in_.Accept("this")) call.result = ParseVariable(in_, syntax_);
      in_.Expect("=");
    }
    call.pattern = Signature([&](bool any) -> guards::CallPattern::Parameter {
      const int variable =
          call.arguments.emplace_back(any ? kNoVariable : ParseVariable(in_, syntax_));
      if (variable == kNoVariable) return {};
      return {syntax_.variables[variable].type, syntax_.variables[variable].name};
    });
    if (in_.Accept("throws")) call.throws = exceptions_.Read(in_);
    syntax_.events.push_back(std::move(call));
  }

  void Order() {
    if (in_.AtEnd() || AtHeading()) return;
    OrderBuilder builder;
    const Token& first = in_.Peek();
    const Part whole = Sequence(builder);
    syntax_.order_text = TextSince(first);
    syntax_.order_line = first.line;
    syntax_.order = builder.Build(whole);
    if (!syntax_.order) in_.Fail("this order is past the limit of 255 labels or 64 states");
    in_.Accept(";");
    if (!in_.AtEnd() && !AtHeading() && in_.Peek().line == first.line)
      in_.FailExpecting("\",\" or \"|\"");
  }

  Part Sequence(OrderBuilder& builder) {
    const TokenReader::Level level(in_);
    Part part = Choice(builder);
    while (in_.Accept(",")) part = builder.Sequence(part, Choice(builder));
    return part;
  }

  Part Choice(OrderBuilder& builder) {
    Part part = Repetition(builder);
    while (in_.Accept("|")) part = OrderBuilder::Choice(part, Repetition(builder));
    return part;
  }

  Part Repetition(OrderBuilder& builder) {
    const bool group = in_.Accept("(");
    Part part = group ? Sequence(builder) : builder.Label(syntax_.labels.Read(in_));
    if (group) in_.Expect(")");
    while (in_.Sees("*") || in_.Sees("+") || in_.Sees("?")) {
      const std::string_view mark = in_.Take().spelling;
      if (mark != "?") builder.Repeat(part);
      part.optional |= mark != "+";
    }
    return part;
  }

  TokenReader in_;
  Syntax syntax_;
  Labels exceptions_;
};

}  // namespace

absl::StatusOr<Syntax> Parse(std::string_view text, std::string_view file) {
  return Parser(text).Run(file);
}

}  // namespace weft::crysl
