#include "specs/glob.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"

namespace weft {
namespace {

// The offset of the UTF-8 character that follows the one at `at`.
size_t NextCharacter(std::string_view text, size_t at) {
  do {
    ++at;
  } while (at < text.size() && (static_cast<unsigned char>(text[at]) & 0xC0) == 0x80);
  return at;
}

struct Position {
  size_t glob = 0;
  size_t text = 0;
};

absl::Status CheckName(std::string_view name, std::string_view whole) {
  const auto refuse = [&](std::string_view cause) {
    return absl::InvalidArgumentError(absl::StrCat("\"", whole, "\" ", cause));
  };
  if (name.empty()) return refuse("names no class");
  if (name.find('/') != name.npos) {
    return refuse(absl::StrCat("has slashes; did you mean \"",
                               absl::StrReplaceAll(whole, {{"/", "."}}), "\"?"));
  }
  if (name.find_first_of(",; \t\r\n") != name.npos) {
    return refuse("is not one name; give each name as an entry of its own");
  }
  if (const size_t at = name.find_first_of("[](){}<>:#\\\"'|^"); at != name.npos) {
    return refuse(absl::StrCat("has '", name.substr(at, 1),
                               "', which is neither part of a class name nor one of **, * and ?"));
  }
  if (name.front() == '.' || name.find("..") != name.npos) {
    return refuse("has a dot with no name before it");
  }
  if (name.back() == '.') {
    return refuse(absl::StrCat("ends with a dot; did you mean \"", name, "**\"?"));
  }
  return absl::OkStatus();
}

}  // namespace

// A mismatch lengthens the latest `*`, or else the latest `**`. Earlier ones never need a second
// try, so the time is polynomial whatever the glob.
bool GlobMatches(std::string_view glob, std::string_view text, bool ignore_case) {
  const auto fold = [ignore_case](char c) { return ignore_case ? absl::ascii_tolower(c) : c; };
  Position at;
  constexpr Position kNone = {.text = std::string_view::npos};
  Position star = kNone;
  Position double_star = kNone;
  while (at.glob < glob.size() || at.text < text.size()) {
    const std::string_view rest = glob.substr(at.glob);
    const bool both_remain = !rest.empty() && at.text < text.size();
    if (rest.starts_with("**")) {
      at.glob += 2;
      double_star = at;
      star = kNone;
    } else if (rest.starts_with('*')) {
      ++at.glob;
      star = at;
    } else if (both_remain && rest[0] == '?' && text[at.text] != '.') {
      at = {at.glob + 1, NextCharacter(text, at.text)};
    } else if (both_remain && fold(rest[0]) == fold(text[at.text])) {
      at = {at.glob + 1, at.text + 1};
    } else if (star.text < text.size() && text[star.text] != '.') {
      star.text = NextCharacter(text, star.text);
      at = star;
    } else if (double_star.text < text.size()) {
      double_star.text = NextCharacter(text, double_star.text);
      at = double_star;
      star = kNone;
    } else {
      return false;
    }
  }
  return true;
}

bool GlobCoversClass(std::string_view glob, std::string_view class_name, bool ignore_case) {
  const size_t simple_name = class_name.rfind('.') + 1;
  while (!GlobMatches(glob, class_name, ignore_case)) {
    const size_t dollar = class_name.rfind('$');
    if (dollar == class_name.npos || dollar <= simple_name) return false;
    class_name = class_name.substr(0, dollar);
  }
  return true;
}

bool GlobsAdmit(const std::vector<std::string>& include, const std::vector<std::string>& exclude,
                std::string_view class_name) {
  const auto covers = [&](const std::string& glob) { return GlobCoversClass(glob, class_name); };
  return (include.empty() || std::any_of(include.begin(), include.end(), covers)) &&
         std::none_of(exclude.begin(), exclude.end(), covers);
}

absl::Status CheckClassGlob(std::string_view glob) { return CheckName(glob, glob); }

absl::Status CheckTypeGlob(std::string_view glob) {
  std::string_view element = glob;
  while (element.ends_with("[]")) element.remove_suffix(2);
  return CheckName(element, glob);
}

}  // namespace weft
