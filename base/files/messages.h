#ifndef WEFT_BASE_FILES_MESSAGES_H_
#define WEFT_BASE_FILES_MESSAGES_H_

#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/types/span.h"

namespace weft {

// The fewest insertions, deletions, replacements and swaps of neighbours between two texts.
// Letter case makes no difference.
int EditDistance(std::string_view a, std::string_view b);

// `unknown WHAT "WORD"`, then the choice that `word` most likely misspells, or else all of them.
absl::Status UnknownWordError(std::string_view what, std::string_view word,
                              absl::Span<const std::string_view> choices);

// `status` with `place: ` before its message, unless it is OK.
absl::Status At(std::string_view place, const absl::Status& status);

// `path: ` and the system's words for `error_number`.
absl::Status FileError(std::string_view path, int error_number);

}  // namespace weft

#endif  // WEFT_BASE_FILES_MESSAGES_H_
