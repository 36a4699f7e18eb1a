#ifndef WEFT_SPECS_WRAPPERS_WRAP_ENTRY_H_
#define WEFT_SPECS_WRAPPERS_WRAP_ENTRY_H_

#include <vector>

#include "absl/status/statusor.h"
#include "specs/toml/toml_node.h"
#include "specs/wrappers/wrapper_table.h"

namespace weft {

// The name of one class, in the class file's form.
absl::StatusOr<std::string> InternalName(const TomlNode& node, std::string_view name);

// Sets the name and parameters of `wrapper` from `name` or `name(type, ...)`.
absl::Status ReadMethod(const TomlNode& node, Wrapper& wrapper);

// Reads the `[[wrap]]` tables: a wrapper for each method. A constructor gives none, because the
// `new` before its call is already a site.
absl::StatusOr<std::vector<Wrapper>> ReadWrapEntries(const TomlNode& tables);

}  // namespace weft

#endif  // WEFT_SPECS_WRAPPERS_WRAP_ENTRY_H_
