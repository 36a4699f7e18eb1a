#ifndef WEFT_SPECS_ACCEPT_ENTRY_H_
#define WEFT_SPECS_ACCEPT_ENTRY_H_

#include "absl/status/statusor.h"
#include "specs/config.h"
#include "specs/toml_node.h"

namespace weft {

// Reads one `[[accept]]` table.
absl::StatusOr<AcceptedHolder> ReadAcceptEntry(const TomlNode& table);

}  // namespace weft

#endif  // WEFT_SPECS_ACCEPT_ENTRY_H_
