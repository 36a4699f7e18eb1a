#ifndef WEFT_SPECS_BOUNDS_LIBRARY_BOUNDS_H_
#define WEFT_SPECS_BOUNDS_LIBRARY_BOUNDS_H_

#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "specs/bound.h"

namespace weft {

// The models in `bounds.toml`. One class may serve bounded and unbounded structures alike, so a
// model does not apply to an object that lacks its `limit_field`, or has zero or less in it.
const std::vector<Bound>& LibraryBounds();

// Reads text in the form of `bounds.toml`. `file` is for messages.
absl::StatusOr<std::vector<Bound>> ParseBounds(std::string_view text, std::string_view file);

}  // namespace weft

#endif  // WEFT_SPECS_BOUNDS_LIBRARY_BOUNDS_H_
