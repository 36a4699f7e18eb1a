#include "specs/entries/suppressions.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "base/files/files.h"
#include "base/files/messages.h"
#include "base/status_macros.h"
#include "specs/config/spec.h"
#include "specs/toml/toml_node.h"

namespace weft {
namespace {

absl::StatusOr<Suppression> ReadEntry(const TomlNode& table,
                                      const std::vector<std::string_view>& rule_names) {
  WEFT_RETURN_IF_ERROR(table.CheckKeys({"rule", "sites", "reason"}));
  Suppression entry{table.place};
  for (const TomlNode& node : table.children) {
    if (node.key == "reason") {
      WEFT_ASSIGN_OR_RETURN(const std::string_view reason, node.String());
      entry.reason = absl::StripAsciiWhitespace(reason);
      continue;
    }
    WEFT_ASSIGN_OR_RETURN(const auto values, node.Strings());
    for (const TomlNode& value : values) {
      if (node.key == "sites") {
        WEFT_ASSIGN_OR_RETURN(entry.sites.emplace_back(),
                              value.Locate(ParseSitePattern(value.text)));
      } else if (std::ranges::count(rule_names, entry.rules.emplace_back(
                                                    absl::StripAsciiWhitespace(value.text))) == 0) {
        return value.Locate(UnknownWordError("rule", value.text, rule_names));
      }
    }
  }
  if (entry.reason.empty())
    return table.Error("needs the key \"reason\", which says why these findings are no faults");
  if (entry.rules.empty() && entry.sites.empty())
    return table.Error("needs the key \"rule\" or \"sites\"");
  return entry;
}

}  // namespace

bool Suppression::Covers(std::string_view rule, std::string_view class_name,
                         std::string_view method, std::optional<int> line) const {
  return (rules.empty() || std::ranges::count(rules, rule) > 0) &&
         (sites.empty() || std::ranges::any_of(sites, [&](const SitePattern& site) {
            return site.Matches(class_name, method, line);
          }));
}

absl::StatusOr<std::vector<Suppression>> ReadSuppressions(
    const std::string& path, const std::vector<std::string_view>& rule_names) {
  WEFT_ASSIGN_OR_RETURN(const std::string text, ReadTextFile(path, kMaxSpecMebibytes));
  WEFT_ASSIGN_OR_RETURN(const TomlNode root, ParseToml(text, path));
  WEFT_RETURN_IF_ERROR(root.CheckKeys({"suppress"}));
  std::vector<Suppression> entries;
  for (const TomlNode& node : root.children) {
    WEFT_ASSIGN_OR_RETURN(const auto tables, node.Tables());
    for (const TomlNode& table : tables) {
      WEFT_ASSIGN_OR_RETURN(entries.emplace_back(), ReadEntry(table, rule_names));
    }
  }
  return entries;
}

}  // namespace weft
