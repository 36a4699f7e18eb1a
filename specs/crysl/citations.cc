#include "specs/crysl/citations.h"

#include <algorithm>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace weft::crysl {
namespace {

std::string_view Digits(guards::TokenReader& in) {
  if (in.Peek().kind != guards::Token::Kind::kNumber) in.FailExpecting("a number");
  return in.Take().spelling;
}

// On one line.
std::string Prose(guards::TokenReader& in, std::string_view what) {
  if (in.Peek().kind != guards::Token::Kind::kText)
    in.FailExpecting(absl::StrCat(what, " in quotes"));
  std::string text = in.Take().text;
  std::ranges::replace_if(text, absl::ascii_iscntrl, ' ');
  absl::RemoveExtraAsciiWhitespace(&text);
  return text;
}

std::string Pages(guards::TokenReader& in) {
  std::vector<std::string> ranges;
  in.Expect("{");
  do {
    ranges.emplace_back(Digits(in));
    if (in.Accept("-")) absl::StrAppend(&ranges.back(), "-", Digits(in));
  } while (in.Accept(","));
  in.Expect("}");
  return "p. " + absl::StrJoin(ranges, ", ");
}

}  // namespace

std::string ParseCatalogueEntry(guards::TokenReader& in, std::string_view catalogue, int numbers) {
  std::string entry(catalogue);
  in.Expect(catalogue);
  for (int i = 0; i < numbers; ++i) {
    in.Expect("-");
    absl::StrAppend(&entry, "-", Digits(in));
  }
  return entry;
}

std::string ParseReference(guards::TokenReader& in) {
  std::vector<std::string> parts = {Prose(in, "a title")};
  for (const std::string_view what : {"an author", "a link"}) {
    in.Expect(",");
    parts.push_back(Prose(in, what));
  }
  if (in.Accept(",")) parts.push_back(Pages(in));
  std::erase(parts, "");
  return absl::StrJoin(parts, ", ");
}

std::string ReasonOf(const Syntax& syntax) {
  std::vector<std::string> sentences;
  if (!syntax.weaknesses.empty()) {
    sentences.push_back(
        absl::StrCat("The rule guards against ", absl::StrJoin(syntax.weaknesses, ", "), "."));
  }
  if (!syntax.references.empty())
    sentences.push_back(absl::StrCat("See ", absl::StrJoin(syntax.references, "; "), "."));
  return absl::StrJoin(sentences, " ");
}

}  // namespace weft::crysl
