#ifndef WEFT_SPECS_MEMDEFENDER_MEMDEFENDER_SPEC_H_
#define WEFT_SPECS_MEMDEFENDER_MEMDEFENDER_SPEC_H_

#include <string_view>

#include "absl/status/statusor.h"
#include "specs/config/spec.h"

namespace weft {

// Reads `text`, the contents of MemDefender's properties `file`. As in MemDefender, relative source
// paths start at the working directory.
absl::StatusOr<Spec> ParseMemDefenderSpec(std::string_view text, std::string_view file);

// The spec that MemDefender's `SRC1:SRC2,appName,mode` stands for. As there, the mode
// `manualOnly` watches nothing, and any other means nothing.
absl::StatusOr<Spec> MemDefenderSpec(std::string_view source_paths, std::string_view app_name,
                                     std::string_view mode);

}  // namespace weft

#endif  // WEFT_SPECS_MEMDEFENDER_MEMDEFENDER_SPEC_H_
