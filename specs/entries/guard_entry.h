#ifndef WEFT_SPECS_ENTRIES_GUARD_ENTRY_H_
#define WEFT_SPECS_ENTRIES_GUARD_ENTRY_H_

#include "absl/status/statusor.h"
#include "specs/rules/rule.h"
#include "specs/toml/toml_node.h"

namespace weft {

// Reads one `[[guard]]` table, with its `[[guard.on]]` tables.
absl::StatusOr<guards::Rule> ReadGuardEntry(const TomlNode& table);

// A `[[search]]` table, which only a shipped pack has.
absl::StatusOr<guards::Rule> ReadSearchEntry(const TomlNode& table);

}  // namespace weft

#endif  // WEFT_SPECS_ENTRIES_GUARD_ENTRY_H_
