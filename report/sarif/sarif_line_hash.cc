#include "report/sarif/sarif_line_hash.h"

#include <utf8.h>

#include <cstdint>
#include <map>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"

namespace weft::sarif {
namespace {

std::u16string UnitsThatCount(std::string_view source) {
  const std::string text = absl::StrReplaceAll(source, {{"\r\n", "\n"}, {"\r", "\n"}});
  std::u16string units = utf8::utf8to16(utf8::replace_invalid(text));
  std::erase_if(units, [](char16_t unit) { return unit == ' ' || unit == '\t'; });
  return units + u'\xFFFF';  // It marks the end.
}

}  // namespace

std::vector<std::string> LineHashes(std::string_view source) {
  constexpr size_t kWindow = 100;
  constexpr uint64_t kBase = 37;
  const std::u16string units = UnitsThatCount(source);
  std::vector<std::string> hashes;
  std::map<uint64_t, int> counts;
  for (size_t start = 0; start < units.size(); ++start) {
    if (start > 0 && units[start - 1] != '\n') continue;
    uint64_t hash = 0;
    for (size_t i = start; i < start + kWindow; ++i) {
      hash = hash * kBase + (i < units.size() ? units[i] : 0);
    }
    hashes.push_back(absl::StrCat(absl::Hex(hash), ":", ++counts[hash]));
  }
  return hashes;
}

}  // namespace weft::sarif
