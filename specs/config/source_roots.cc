#include "specs/config/source_roots.h"

#include <algorithm>
#include <filesystem>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "base/files/files.h"
#include "base/files/messages.h"
#include "base/status_macros.h"

namespace weft {
namespace {

namespace fs = std::filesystem;

void SkipPast(std::string_view end, std::string_view& text) {
  const size_t at = text.find(end);
  text = at == text.npos ? "" : text.substr(at + end.size());
}

// Skips space, comments, and the lines that may precede a package: `@file:...` and `#!...`.
void SkipPreamble(std::string_view& text) {
  while (true) {
    text = absl::StripLeadingAsciiWhitespace(text);
    if (absl::ConsumePrefix(&text, "/*")) {
      SkipPast("*/", text);
    } else if (text.starts_with("//") || text.starts_with("@file:") || text.starts_with("#!")) {
      text.remove_prefix(std::min(text.find_first_of("\r\n"), text.size()));
    } else {
      return;
    }
  }
}

std::string_view ConsumeWord(std::string_view& text) {
  SkipPreamble(text);
  const auto end = std::find_if(text.begin(), text.end(), [](unsigned char c) {
    return !absl::ascii_isalnum(c) && c != '_' && c != '$' && absl::ascii_isascii(c);
  });
  const std::string_view word = text.substr(0, end - text.begin());
  text.remove_prefix(word.size());
  SkipPreamble(text);
  return word;
}

bool IsSource(const fs::directory_entry& entry) {
  const std::string extension = entry.path().extension();
  std::error_code dangling;
  return (extension == ".java" || extension == ".kt" || extension == ".groovy" ||
          extension == ".scala") &&
         entry.is_regular_file(dangling);
}

}  // namespace

std::string DeclaredPackage(std::string_view source) {
  absl::ConsumePrefix(&source, "\xEF\xBB\xBF");
  if (ConsumeWord(source) != "package") return "";
  std::string package(ConsumeWord(source));
  while (absl::ConsumePrefix(&source, ".")) absl::StrAppend(&package, ".", ConsumeWord(source));
  return package;
}

absl::StatusOr<std::vector<std::string>> ListSources(const std::string& root) {
  constexpr size_t kLongestPreamble = 65536;
  std::vector<std::string> sources;
  std::error_code error;
  std::set<fs::path> seen = {fs::canonical(root, error)};  // Links may form a circle.
  for (fs::recursive_directory_iterator
           entry(root, fs::directory_options::follow_directory_symlink, error),
       end;
       !error && entry != end; entry.increment(error)) {
    std::error_code dangling;
    if (!entry->is_directory(dangling) || !seen.insert(fs::canonical(*entry, dangling)).second) {
      entry.disable_recursion_pending();
    }
    if (!IsSource(*entry)) continue;
    WEFT_ASSIGN_OR_RETURN(const std::string text, ReadFileStart(entry->path(), kLongestPreamble));
    const std::string package = DeclaredPackage(text);
    sources.push_back(
        absl::StrCat(package, package.empty() ? "" : ".", entry->path().stem().string()));
  }
  if (error) return FileError(root, error.value());
  return sources;
}

}  // namespace weft
