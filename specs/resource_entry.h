#ifndef WEFT_SPECS_RESOURCE_ENTRY_H_
#define WEFT_SPECS_RESOURCE_ENTRY_H_

#include <vector>

#include "absl/status/statusor.h"
#include "specs/resources.h"
#include "specs/toml_node.h"

namespace weft {

// Reads the `[[resource]]` tables.
absl::StatusOr<std::vector<ResourceEntry>> ReadResourceEntries(const TomlNode& tables);

// Those of specs/resources.toml, which is compiled in.
absl::StatusOr<std::vector<ResourceEntry>> ShippedResources();

}  // namespace weft

#endif  // WEFT_SPECS_RESOURCE_ENTRY_H_
