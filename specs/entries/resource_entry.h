#ifndef WEFT_SPECS_ENTRIES_RESOURCE_ENTRY_H_
#define WEFT_SPECS_ENTRIES_RESOURCE_ENTRY_H_

#include <vector>

#include "absl/status/statusor.h"
#include "specs/config/resources.h"
#include "specs/toml/toml_node.h"

namespace weft {

// Reads the `[[resource]]` tables.
absl::StatusOr<std::vector<ResourceEntry>> ReadResourceEntries(const TomlNode& tables);

// Those of specs/entries/resources.toml, which is compiled in.
absl::StatusOr<std::vector<ResourceEntry>> ShippedResources();

}  // namespace weft

#endif  // WEFT_SPECS_ENTRIES_RESOURCE_ENTRY_H_
