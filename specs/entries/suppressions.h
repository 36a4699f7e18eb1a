#ifndef WEFT_SPECS_ENTRIES_SUPPRESSIONS_H_
#define WEFT_SPECS_ENTRIES_SUPPRESSIONS_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "specs/config/config.h"

namespace weft {

// One `[[suppress]]` table.
struct Suppression {
  bool Covers(std::string_view rule, std::string_view class_name, std::string_view method,
              std::optional<int> line) const;

  std::string origin;              // `file:line`.
  std::vector<std::string> rules;  // Empty: every rule.
  std::vector<SitePattern> sites;  // Empty: every place.
  std::string reason;
};

// `rule_names` are those that a table may name.
absl::StatusOr<std::vector<Suppression>> ReadSuppressions(
    const std::string& path, const std::vector<std::string_view>& rule_names);

}  // namespace weft

#endif  // WEFT_SPECS_ENTRIES_SUPPRESSIONS_H_
