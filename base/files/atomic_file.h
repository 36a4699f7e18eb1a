#ifndef WEFT_BASE_FILES_ATOMIC_FILE_H_
#define WEFT_BASE_FILES_ATOMIC_FILE_H_

#include <string>
#include <string_view>

#include "absl/status/status.h"

namespace weft {

// Replaces `path` with a file that only its owner can read. A reader sees the old contents or the
// new, whatever fails and whenever the process dies. A link at `path` is replaced, not followed.
absl::Status WriteFileAtomically(const std::string& path, std::string_view contents);

// Creates `folder` and its parents, unless they exist.
absl::Status CreateFolder(const std::string& folder);

}  // namespace weft

#endif  // WEFT_BASE_FILES_ATOMIC_FILE_H_
