#ifndef WEFT_SPECS_INJECT_ENTRY_H_
#define WEFT_SPECS_INJECT_ENTRY_H_

#include "absl/status/statusor.h"
#include "specs/config.h"
#include "specs/toml_node.h"

namespace weft {

// Reads one `[[inject]]` table.
absl::StatusOr<Injection> ReadInjectEntry(const TomlNode& table);

}  // namespace weft

#endif  // WEFT_SPECS_INJECT_ENTRY_H_
