#ifndef WEFT_CAPTURE_FILE_CAPTURE_READER_H_
#define WEFT_CAPTURE_FILE_CAPTURE_READER_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "capture/capture.h"

namespace weft {

// Refuses a newer version, and names the field at which a capture is damaged.
absl::StatusOr<Capture> ParseCapture(std::string_view json);

absl::StatusOr<Capture> ReadCapture(const std::string& path);

// The paths of the files in `folder` that are named like captures, sorted.
absl::StatusOr<std::vector<std::string>> ListCaptures(const std::string& folder);

}  // namespace weft

#endif  // WEFT_CAPTURE_FILE_CAPTURE_READER_H_
