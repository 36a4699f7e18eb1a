#ifndef WEFT_SPECS_FILES_H_
#define WEFT_SPECS_FILES_H_

#include <cstddef>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace weft {

// The first `max_bytes` of a file, or all of a shorter one.
absl::StatusOr<std::string> ReadFileStart(const std::string& path, size_t max_bytes);

// A UTF-8 file's text without its byte-order mark. Refuses a file of over `max_mebibytes`.
absl::StatusOr<std::string> ReadTextFile(const std::string& path, size_t max_mebibytes);

// The paths of a folder's own entries, sorted.
absl::StatusOr<std::vector<std::string>> ListFolder(const std::string& folder);

bool IsFolder(const std::string& path);

}  // namespace weft

#endif  // WEFT_SPECS_FILES_H_
