#include "specs/entries/inject_entry.h"

#include <array>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "base/files/messages.h"
#include "base/status_macros.h"
#include "specs/config/options.h"
#include "specs/glob.h"

namespace weft {
namespace {

using Type = TomlNode::Type;

constexpr std::array<std::string_view, 11> kInjectKeys = {
    "sites",     "types", "percent", "seed",     "after",     "max_bytes",
    "max_count", "shape", "holder",  "resource", "each_bytes"};

constexpr int64_t kDefaultBufferBytes = 64 << 10;

// A lone letter is a power of 1024, as in the JVM's `-Xmx`.
constexpr std::pair<std::string_view, double> kByteUnits[] = {
    {"", 1},       {"b", 1},        {"k", 0x1p10},   {"kib", 0x1p10}, {"kb", 1e3},
    {"m", 0x1p20}, {"mib", 0x1p20}, {"mb", 1e6},     {"g", 0x1p30},   {"gib", 0x1p30},
    {"gb", 1e9},   {"t", 0x1p40},   {"tib", 0x1p40}, {"tb", 1e12}};

// A word, or a number with its unit, in lower case and without spaces.
std::string Plain(const TomlNode& node) {
  return absl::AsciiStrToLower(absl::StrReplaceAll(node.text, {{" ", ""}}));
}

absl::StatusOr<int64_t> ReadBytes(const TomlNode& node) {
  if (node.type == Type::kInteger && node.integer > 0) return node.integer;
  const std::string text = Plain(node);
  const size_t digits = std::min(text.find_first_not_of("0123456789."), text.size());
  double number = 0;
  if (absl::SimpleAtod(text.substr(0, digits), &number)) {
    for (const auto& [unit, factor] : kByteUnits) {
      const double bytes = number * factor;
      if (text.substr(digits) == unit && bytes >= 1 && bytes < 0x1p63) {
        return static_cast<int64_t>(bytes);
      }
    }
  }
  return node.Error("expected a size above zero, such as \"256MiB\" or 1048576");
}

absl::StatusOr<absl::Duration> ReadDuration(const TomlNode& node) {
  if (const auto time = ParseTime(node.text)) return *time;
  return node.Error("expected a time with its unit (ms, s, m or h), such as \"30s\"");
}

template <typename Enum, size_t N>
absl::Status ReadChoice(const TomlNode& node, const std::array<std::string_view, N>& names,
                        Enum& choice) {
  WEFT_RETURN_IF_ERROR(node.String().status());
  const std::optional<Enum> named = EnumNamed<Enum>(names, Plain(node));
  if (!named) return node.Locate(UnknownWordError(node.key, node.text, names));
  choice = *named;
  return absl::OkStatus();
}

// An empty list could mean none or all, so it is refused.
absl::StatusOr<absl::Span<const TomlNode>> ReadFilter(const TomlNode& node) {
  WEFT_ASSIGN_OR_RETURN(const auto entries, node.Strings());
  if (entries.empty()) return node.Error("the list is empty; to match all, leave the key out");
  return entries;
}

absl::Status ReadKey(const TomlNode& node, Injection& injection) {
  if (node.key == "sites") {
    WEFT_ASSIGN_OR_RETURN(const auto entries, ReadFilter(node));
    for (const TomlNode& entry : entries) {
      absl::StatusOr<SitePattern> pattern = ParseSitePattern(entry.text);
      if (!pattern.ok()) return entry.Locate(pattern.status());
      injection.sites.push_back(*std::move(pattern));
    }
  } else if (node.key == "types") {
    WEFT_ASSIGN_OR_RETURN(const auto entries, ReadFilter(node));
    for (const TomlNode& entry : entries) {
      injection.types.emplace_back(absl::StripAsciiWhitespace(entry.text));
      WEFT_RETURN_IF_ERROR(entry.Locate(CheckTypeGlob(injection.types.back())));
    }
  } else if (node.key == "percent") {
    const bool is_number = node.type == Type::kInteger || node.type == Type::kFloat;
    if (!(is_number && node.number >= 0 && node.number <= 100)) {
      return node.Error("expected a number from 0 to 100, without quotes");
    }
    injection.percent = node.number;
  } else if (node.key == "seed") {
    if (node.type != Type::kInteger) return node.Error("expected a whole number, without quotes");
    injection.seed = static_cast<uint64_t>(node.integer);
  } else if (node.key == "after") {
    WEFT_ASSIGN_OR_RETURN(injection.after, ReadDuration(node));
  } else if (node.key == "shape") {
    return ReadChoice(node, kLeakShapeNames, injection.shape);
  } else if (node.key == "holder") {
    return ReadChoice(node, kLeakHolderNames, injection.holder);
  } else if (node.key == "resource") {
    return ReadChoice(node, kResourceNames, injection.resource);
  } else if (node.key == "each_bytes") {
    WEFT_ASSIGN_OR_RETURN(injection.each_bytes, ReadBytes(node));
    if (injection.each_bytes > INT32_MAX) return node.Error("a buffer must be smaller than 2GiB");
  } else if (node.key == "max_count") {
    if (node.type != Type::kInteger || node.integer < 1)
      return node.Error("expected a whole number above zero, without quotes");
    injection.max_count = node.integer;
  } else {
    WEFT_ASSIGN_OR_RETURN(injection.max_bytes, ReadBytes(node));
  }
  return absl::OkStatus();
}

absl::Status CheckKeySuits(const TomlNode& node, Resource resource) {
  if (node.key == "each_bytes" && resource != Resource::kDirect) {
    return node.Error(resource == Resource::kNative
                          ? "native memory leaks one Deflater at a time, whose size is fixed; "
                            "set the pace with percent"
                          : "only resource = \"direct\" has a size to choose");
  }
  if (node.key == "max_bytes" && !IsInBytes(resource))
    return node.Error(absl::StrCat(Name(resource), " are counted, so use max_count"));
  if (node.key == "holder" && resource == Resource::kThreads)
    return node.Error("a running thread needs no holder");
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Injection> ReadInjectEntry(const TomlNode& table) {
  WEFT_RETURN_IF_ERROR(table.CheckKeys(kInjectKeys));
  Injection injection{.origin = table.place};
  for (const TomlNode& node : table.children) WEFT_RETURN_IF_ERROR(ReadKey(node, injection));
  for (const TomlNode& node : table.children)
    WEFT_RETURN_IF_ERROR(CheckKeySuits(node, injection.resource));
  if (injection.resource == Resource::kDirect && !injection.each_bytes)
    injection.each_bytes = kDefaultBufferBytes;
  return injection;
}

}  // namespace weft
