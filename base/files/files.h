#ifndef WEFT_BASE_FILES_FILES_H_
#define WEFT_BASE_FILES_FILES_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace weft {

// `max_bytes` of a file from `offset` on, or as many as it has.
absl::StatusOr<std::string> ReadFilePart(const std::string& path, uint64_t offset,
                                         size_t max_bytes);
inline absl::StatusOr<std::string> ReadFileStart(const std::string& path, size_t max_bytes) {
  return ReadFilePart(path, 0, max_bytes);
}

// A UTF-8 file's text without its byte-order mark. Refuses a file of over `max_mebibytes`.
absl::StatusOr<std::string> ReadTextFile(const std::string& path, size_t max_mebibytes);
// The same for bytes that were read from `origin`.
absl::StatusOr<std::string> AsText(std::string bytes, const std::string& origin);

// The paths of a folder's own entries, sorted.
absl::StatusOr<std::vector<std::string>> ListFolder(const std::string& folder);

bool IsFolder(const std::string& path);

// Whether a regular file has changed after a time since the Unix epoch. Empty if there is none.
std::optional<bool> IsNewerThan(const std::string& path, int64_t time_ms);

}  // namespace weft

#endif  // WEFT_BASE_FILES_FILES_H_
