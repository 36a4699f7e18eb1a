#ifndef WEFT_SPECS_ENTRIES_GUARD_EFFECTS_H_
#define WEFT_SPECS_ENTRIES_GUARD_EFFECTS_H_

#include <vector>

#include "absl/status/statusor.h"
#include "specs/rules/language/expr_names.h"
#include "specs/rules/rule.h"
#include "specs/toml/toml_node.h"

namespace weft {

// Appends what a `before`, `then` or `otherwise` table sets.
absl::Status ReadEffects(const TomlNode& table, const guards::ExprNames& names,
                         std::vector<guards::Effect>& effects);

// Reads a `shares` key.
absl::StatusOr<guards::Effect> ReadShare(const TomlNode& node, const guards::ExprNames& names);

}  // namespace weft

#endif  // WEFT_SPECS_ENTRIES_GUARD_EFFECTS_H_
