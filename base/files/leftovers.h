#ifndef WEFT_BASE_FILES_LEFTOVERS_H_
#define WEFT_BASE_FILES_LEFTOVERS_H_

#include <string>
#include <string_view>

namespace weft {

// Around the letters and digits of a `PendingFile`'s temporary name.
inline constexpr std::string_view kPendingPrefix = ".weft-";
inline constexpr std::string_view kPendingSuffix = ".partial";

// Deletes the temporary files in `folder` whose writers have died. In doubt it keeps a file.
void RemoveLeftovers(const std::string& folder);

}  // namespace weft

#endif  // WEFT_BASE_FILES_LEFTOVERS_H_
