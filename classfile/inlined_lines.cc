#include "classfile/inlined_lines.h"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <set>

#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"

namespace weft::classfile {
namespace {

constexpr int kLastLineNumber = 0xFFFF;

// `LINE[#FILE][,COUNT]:NUMBER[,STEP]`: each of COUNT lines has STEP numbers.
struct LineInfo {
  int Last() const {
    return std::min<int64_t>(number + int64_t{count} * step - 1, kLastLineNumber);
  }

  int line = 0;
  int file = 0;
  int count = 1;
  int number = 0;
  int step = 1;
};

struct Stratum {
  std::vector<LineInfo> lines;
  std::set<int> own_files;  // Those of the class itself, or of one that it is nested in.
};

bool TakeNumber(std::string_view& text, int& value) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  text.remove_prefix(end - text.data());
  return error == std::errc() && value >= 0 && value <= kLastLineNumber;
}

// An entry without a file has that of the one before.
std::optional<LineInfo> ReadLineInfo(std::string_view text, int file) {
  LineInfo info{.file = file};
  const auto take_if = [&](std::string_view mark, int& value) {
    return !absl::ConsumePrefix(&text, mark) || TakeNumber(text, value);
  };
  const bool valid = TakeNumber(text, info.line) && take_if("#", info.file) &&
                     take_if(",", info.count) && absl::ConsumePrefix(&text, ":") &&
                     TakeNumber(text, info.number) && take_if(",", info.step) && text.empty();
  return valid ? std::optional(info) : std::nullopt;
}

// Kotlin gives a class's name as a file's path.
bool Encloses(std::string_view path, std::string_view class_name) {
  return absl::ConsumePrefix(&class_name, path) && (class_name.empty() || class_name[0] == '$');
}

// Reads on past `*E`, which older compilers write after each stratum.
Stratum ReadStratum(std::string_view source_map, std::string_view name,
                    std::string_view class_name) {
  Stratum stratum;
  bool inside = false;
  std::string_view section;
  int file = 0;
  bool path_follows = false;
  for (std::string_view text :
       absl::StrSplit(source_map, absl::ByAnyChar("\r\n"), absl::SkipEmpty())) {
    if (text.starts_with('*')) {
      section = text;
      if (absl::ConsumePrefix(&text, "*S ")) inside = text == name;
    } else if (inside && section == "*F") {
      if (path_follows && Encloses(text, class_name)) stratum.own_files.insert(file);
      path_follows = !path_follows && absl::ConsumePrefix(&text, "+ ") && TakeNumber(text, file);
    } else if (inside && section == "*L") {
      const int previous = stratum.lines.empty() ? 0 : stratum.lines.back().file;
      if (const auto info = ReadLineInfo(text, previous)) stratum.lines.push_back(*info);
    }
  }
  return stratum;
}

}  // namespace

InlinedLines::InlinedLines(std::string_view source_map, std::string_view class_name) {
  if (!source_map.starts_with("SMAP")) return;
  // A run of numbers is one call, whether it is written as a step or, as before Kotlin 1.4, a
  // count.
  std::set<int> explained;
  for (const LineInfo& call : ReadStratum(source_map, "KotlinDebug", class_name).lines) {
    ranges_.push_back({call.number, call.Last(), call.line});
    explained.insert(call.number);
  }
  // An object that an inline function makes is copied to a new class, with the caller's lambda in
  // it. That has no calls listed. Numbers are given out in order, so a library's code in it was
  // called from the last of the user's lines before it.
  Stratum origins = ReadStratum(source_map, "Kotlin", class_name);
  std::ranges::stable_sort(origins.lines, {}, &LineInfo::number);
  std::optional<int> latest;
  for (const LineInfo& origin : origins.lines) {
    if (origin.number == 1 && origin.line == 1) continue;  // The file's real lines.
    if (explained.contains(origin.number)) continue;
    if (origins.own_files.contains(origin.file)) {
      ranges_.push_back({origin.number, origin.Last(), origin.line, origin.step});
      latest = origin.line + origin.count - 1;
    } else {
      ranges_.push_back({origin.number, origin.Last(), latest});
    }
  }
}

std::optional<int> InlinedLines::UserLine(int number) const {
  for (const Range& range : ranges_) {
    if (number < range.first || number > range.last) continue;
    if (range.numbers_per_line == 0) return range.line;
    return *range.line + (number - range.first) / range.numbers_per_line;
  }
  return number;
}

}  // namespace weft::classfile
