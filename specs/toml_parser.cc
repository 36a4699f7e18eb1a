// The one file that includes TOML++.

#define TOML_ENABLE_FORMATTERS 0
// It asserts of input, such as `[!`, that it goes on to refuse.
#define TOML_ASSERT(condition) static_assert(true)
#include <toml++/toml.h>

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "classfile/status_macros.h"
#include "specs/toml_node.h"

namespace weft {
namespace {

constexpr int kMaxDepth = 32;

absl::Status TooDeep(std::string_view place) {
  return absl::InvalidArgumentError(
      absl::StrCat(place, ": nested deeper than the limit of ", kMaxDepth, " levels"));
}

// TOML++ bounds its recursion into arrays, but not into the tables of a key such as `a.b.c`.
absl::Status CheckDottedKeys(std::string_view text, std::string_view file) {
  int number = 0;
  for (const std::string_view line : absl::StrSplit(text, '\n')) {
    ++number;
    int dots = 0;
    char quote = 0;
    for (size_t i = 0; i < line.size() && (quote != 0 || line[i] != '#'); ++i) {
      const char c = line[i];
      if (quote == '"' && c == '\\') {
        ++i;
      } else if (quote != 0) {
        if (c == quote) quote = 0;
      } else if (c == '"' || c == '\'') {
        quote = c;
      } else if (c == ',') {
        dots = 0;
      } else if (c == '.' && ++dots > kMaxDepth) {
        return TooDeep(absl::StrCat(file, ":", number));
      }
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<TomlNode> Convert(const toml::node& from, std::string_view key,
                                 std::string_view file, int depth) {
  TomlNode node{.key = std::string(key),
                .place = absl::StrCat(file, ":", from.source().begin.line)};
  if (depth > kMaxDepth) return TooDeep(node.place);
  std::vector<std::pair<std::string_view, const toml::node*>> children;
  if (const auto* text = from.as_string()) {
    node.type = TomlNode::Type::kString;
    node.text = text->get();
  } else if (const auto* integer = from.as_integer()) {
    node.type = TomlNode::Type::kInteger;
    node.integer = integer->get();
    node.number = static_cast<double>(node.integer);
  } else if (const auto* number = from.as_floating_point()) {
    node.type = TomlNode::Type::kFloat;
    node.number = number->get();
  } else if (const auto* boolean = from.as_boolean()) {
    node.type = TomlNode::Type::kBool;
    node.boolean = boolean->get();
  } else if (const auto* array = from.as_array()) {
    node.type = TomlNode::Type::kArray;
    for (const toml::node& element : *array) children.emplace_back(key, &element);
  } else if (const auto* table = from.as_table()) {
    node.type = TomlNode::Type::kTable;
    for (const auto& [name, value] : *table) children.emplace_back(name.str(), &value);
    std::stable_sort(children.begin(), children.end(), [](const auto& a, const auto& b) {
      return a.second->source().begin < b.second->source().begin;
    });
  }
  for (const auto& [name, value] : children) {
    WEFT_ASSIGN_OR_RETURN(TomlNode child, Convert(*value, name, file, depth + 1));
    node.children.push_back(std::move(child));
  }
  return node;
}

// The line numbered `number` as a quotation for a message, which shows the key.
std::string QuoteLine(std::string_view text, size_t number) {
  constexpr size_t kLongestQuote = 100;
  const std::vector<std::string_view> lines = absl::StrSplit(text, absl::ByChar('\n'));
  if (number < 1 || number > lines.size()) return "";
  const std::string_view line = lines[number - 1].substr(0, lines[number - 1].find('\r'));
  return line.empty() ? "" : absl::StrCat("\n    ", line.substr(0, kLongestQuote));
}

}  // namespace

absl::StatusOr<TomlNode> ParseToml(std::string_view text, std::string_view file) {
  WEFT_RETURN_IF_ERROR(CheckDottedKeys(text, file));
  const toml::parse_result result = toml::parse(text);
  if (!result) {
    const toml::source_position at = result.error().source().begin;
    return absl::InvalidArgumentError(
        absl::StrCat(file, ":", at.line, ":", at.column,
                     ": not valid TOML: ", result.error().description(), QuoteLine(text, at.line)));
  }
  return Convert(result.table(), "", file, 0);
}

}  // namespace weft
