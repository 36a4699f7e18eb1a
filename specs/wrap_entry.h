#ifndef WEFT_SPECS_WRAP_ENTRY_H_
#define WEFT_SPECS_WRAP_ENTRY_H_

#include <vector>

#include "absl/status/statusor.h"
#include "specs/toml_node.h"
#include "specs/wrapper_table.h"

namespace weft {

// Reads the `[[wrap]]` tables: a wrapper for each method. A constructor gives none, because the
// `new` before its call is already a site.
absl::StatusOr<std::vector<Wrapper>> ReadWrapEntries(const TomlNode& tables);

}  // namespace weft

#endif  // WEFT_SPECS_WRAP_ENTRY_H_
