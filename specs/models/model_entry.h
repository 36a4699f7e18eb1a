#ifndef WEFT_SPECS_MODELS_MODEL_ENTRY_H_
#define WEFT_SPECS_MODELS_MODEL_ENTRY_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "specs/models/model.h"
#include "specs/toml/toml_node.h"

namespace weft {

// Reads the tables under `[[model]]`, or those under `[[guess]]`, which name no type.
absl::StatusOr<std::vector<ModelEntry>> ReadModelEntries(const TomlNode& tables);

// Class names and globs over them, as `a/B$C`.
absl::StatusOr<std::vector<std::string>> ReadClassGlobs(const TomlNode& list);

}  // namespace weft

#endif  // WEFT_SPECS_MODELS_MODEL_ENTRY_H_
