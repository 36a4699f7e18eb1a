#ifndef WEFT_SPECS_ENTRIES_ACCEPT_ENTRY_H_
#define WEFT_SPECS_ENTRIES_ACCEPT_ENTRY_H_

#include "absl/status/statusor.h"
#include "specs/config/config.h"
#include "specs/toml/toml_node.h"

namespace weft {

// Reads one `[[accept]]` table.
absl::StatusOr<AcceptedHolder> ReadAcceptEntry(const TomlNode& table);

}  // namespace weft

#endif  // WEFT_SPECS_ENTRIES_ACCEPT_ENTRY_H_
