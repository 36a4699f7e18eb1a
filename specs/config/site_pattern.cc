#include "specs/config/site_pattern.h"

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "base/status_macros.h"
#include "specs/glob.h"

namespace weft {
namespace {

// The method in whose source a lambda body stands; any other method's own name.
std::string_view EnclosingMethod(std::string_view name) {
  // javac writes `lambda$open$0`, scalac `$anonfun$open$1` and kotlinc `open$lambda$0`.
  if (absl::ConsumePrefix(&name, "lambda$") || absl::ConsumePrefix(&name, "$anonfun$")) {
    name = name.substr(0, name.find('$'));
    if (name == "new") return "<init>";
    return name == "static" ? "<clinit>" : name;
  }
  return name.substr(0, name.find("$lambda"));
}

// Removes `separator` and what follows it from `text`, and returns the latter.
std::optional<std::string_view> CutAfter(char separator, std::string_view& text) {
  const size_t at = text.find(separator);
  if (at == text.npos) return std::nullopt;
  const std::string_view tail = absl::StripAsciiWhitespace(text.substr(at + 1));
  text = absl::StripAsciiWhitespace(text.substr(0, at));
  return tail;
}

}  // namespace

bool SitePattern::Matches(std::string_view class_name, std::string_view method_name,
                          std::optional<int> site_line) const {
  if (line && line != site_line) return false;
  if (method && !GlobMatches(*method, method_name, ignore_case) &&
      !GlobMatches(*method, EnclosingMethod(method_name), ignore_case)) {
    return false;
  }
  return GlobCoversClass(class_glob, class_name, ignore_case);
}

absl::StatusOr<SitePattern> ParseSitePattern(std::string_view text) {
  constexpr int kLastLine = 65535;  // A LineNumberTable holds 16 bits.
  text = absl::StripAsciiWhitespace(text);
  SitePattern pattern{.text = std::string(text)};
  if (const auto digits = CutAfter(':', text)) {
    int line = 0;
    if (!absl::SimpleAtoi(*digits, &line) || line < 1 || line > kLastLine) {
      return absl::InvalidArgumentError(absl::StrCat(
          "\"", pattern.text, "\" needs one line number after the colon, as in a.B:48"));
    }
    pattern.line = line;
  }
  if (const auto method = CutAfter('#', text)) {
    if (method->empty() || method->find_first_of("(),.;[/#") != method->npos) {
      return absl::InvalidArgumentError(absl::StrCat(
          "\"", pattern.text, "\" needs a method's name alone after the #, as in a.B#open"));
    }
    pattern.method = std::string(*method);
  }
  WEFT_RETURN_IF_ERROR(CheckClassGlob(text));
  pattern.class_glob = text;
  return pattern;
}

}  // namespace weft
