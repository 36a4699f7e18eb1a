#ifndef WEFT_CAPTURE_FILE_CAPTURE_FILE_H_
#define WEFT_CAPTURE_FILE_CAPTURE_FILE_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "capture/capture.h"

namespace weft {

// The text of a capture file, which docs/formats.md describes.
std::string CaptureJson(const Capture& capture);

// Writes `folder/capture-PID-START.json` atomically, creating the folder, and returns that path.
// A JVM's later capture thus replaces its earlier one.
absl::StatusOr<std::string> WriteCapture(const Capture& capture, const std::string& folder);

// Whether the last part of `path` is named like a capture: `capture-PID-START.json`.
bool HasCaptureName(std::string_view path);

// Whether the file is named and begins as `WriteCapture` makes it, and so is Weft's to delete.
bool IsOwnCapture(const std::string& path);

}  // namespace weft

#endif  // WEFT_CAPTURE_FILE_CAPTURE_FILE_H_
