#include "analysis/check/symbolic/library/text_values.h"

#include <algorithm>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "analysis/check/symbolic/evaluator.h"
#include "classfile/descriptor.h"

namespace weft::check {
namespace {

using Text = std::optional<std::string>;

// Of a short array of strings and boxed numbers, all known.
std::optional<std::vector<std::string>> ElementsOf(const Heap& heap, NodeId array) {
  const Node& length = heap[heap.Get(array, Key::kLength)];
  if (!heap[array].IsArray() || !length.IsNumber()) return std::nullopt;
  std::vector<std::string> texts;
  for (int64_t i = 0; i < length.low; ++i) {
    const std::optional<Key> key = ElementKey(Node::Number(i));
    const Text text = key ? TextOf(heap[heap.Get(array, *key)], "I") : std::nullopt;
    if (!text) return std::nullopt;
    texts.push_back(*text);
  }
  return texts;
}

// Only of a plain `%s` or `%d`.
Text Format(std::string_view format, const std::vector<std::string>& values) {
  const std::vector<std::string_view> parts = absl::StrSplit(format, '%');
  if (parts.size() != values.size() + 1) return std::nullopt;
  std::string text(parts[0]);
  for (size_t i = 1; i < parts.size(); ++i) {
    if (!parts[i].starts_with('s') && !parts[i].starts_with('d')) return std::nullopt;
    absl::StrAppend(&text, values[i - 1], parts[i].substr(1));
  }
  return text;
}

Text Substring(std::string_view text, const Node& from, const Node& to) {
  // Positions count characters, and ours count bytes.
  if (!from.IsNumber() || !to.IsNumber() || from.low < 0 || from.low > to.low ||
      to.low > std::ssize(text) || !std::ranges::all_of(text, absl::ascii_isascii))
    return std::nullopt;
  return std::string(text.substr(from.low, to.low - from.low));
}

}  // namespace

std::optional<std::string> TextOf(const Node& node, std::string_view type) {
  if (node.HasText() && (!node.IsArray() || type == "[C")) return std::string(node.text);
  if (!node.IsNumber()) return std::nullopt;
  if (type == "C" && node.low > 0 && node.low < 128)
    return std::string(1, static_cast<char>(node.low));
  return type == "I" || type == "J" ? std::optional(absl::StrCat(node.low)) : std::nullopt;
}

Text TextOfCall(const Heap& heap, const classfile::MemberRef& callee,
                std::span<const NodeId> operands) {
  const auto& [owner, name, descriptor] = callee;
  const auto types = classfile::ParameterTypes(descriptor);
  const Node& first = heap[operands.front()];
  const Node& last = heap[operands.back()];
  if (name == "valueOf" || name == "copyValueOf")
    return owner == kString && types.size() == 1 ? TextOf(first, types[0]) : std::nullopt;
  if (!first.HasText() || first.text.size() > kLongestText) return std::nullopt;
  if (name == "getBytes" || name == "toCharArray" || name == "intern" || name == "clone" ||
      (name == "toString" && !first.IsArray() && types.empty()) ||
      (name == "<init>" && owner == kString && types.size() <= 2)) {
    return std::string(first.text);
  }
  if (name == "trim") return std::string(absl::StripAsciiWhitespace(first.text));
  if (name == "toUpperCase") return absl::AsciiStrToUpper(first.text);
  if (name == "toLowerCase") return absl::AsciiStrToLower(first.text);
  if (name == "concat" && last.HasText()) return absl::StrCat(first.text, last.text);
  if (name == "substring" && operands.size() > 1)
    return Substring(first.text, heap[operands[1]],
                     operands.size() > 2 ? last : Node::Number(std::ssize(first.text)));
  if (name == "replace" && operands.size() == 3) {
    const Text from = TextOf(heap[operands[1]], types[0]);
    const Text to = TextOf(last, types[1]);
    if (from && to && !from->empty()) return absl::StrReplaceAll(first.text, {{*from, *to}});
  }
  if ((name.starts_with("format") || name == "join") && operands.size() == 2) {
    if (const auto values = ElementsOf(heap, operands[1]))
      return name == "join" ? absl::StrJoin(*values, first.text) : Format(first.text, *values);
  }
  return std::nullopt;
}

}  // namespace weft::check
