#ifndef WEFT_SPECS_ENTRIES_GUARD_EVENT_H_
#define WEFT_SPECS_ENTRIES_GUARD_EVENT_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "specs/rules/rule.h"
#include "specs/toml/toml_node.h"

namespace weft {

// Adds an event to `rule` for each call of one `[[guard.on]]` table.
absl::Status ReadGuardEvents(const TomlNode& table, guards::Rule& rule);

// Reads a `type` key.
absl::StatusOr<std::vector<std::string>> ReadClassNames(const TomlNode& node);

// `text` with one space for each run of white space, and none at either end.
std::string OneLine(std::string_view text);

}  // namespace weft

#endif  // WEFT_SPECS_ENTRIES_GUARD_EVENT_H_
