#ifndef WEFT_SPECS_ENTRIES_TOML_SPEC_H_
#define WEFT_SPECS_ENTRIES_TOML_SPEC_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "specs/config/spec.h"

namespace weft {

// Reads `text`, the contents of `file`. Relative paths in it start at that file's folder.
absl::StatusOr<Spec> ParseTomlSpec(std::string_view text, const std::string& file,
                                   bool shipped = false);

}  // namespace weft

#endif  // WEFT_SPECS_ENTRIES_TOML_SPEC_H_
