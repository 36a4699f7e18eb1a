#ifndef WEFT_BASE_SYSTEM_WORK_FOLDER_H_
#define WEFT_BASE_SYSTEM_WORK_FOLDER_H_

#include <string>
#include <string_view>
#include <utility>

#include "absl/status/statusor.h"

namespace weft {

// A new, private folder in `TemporaryFolder()`, for files that another process needs by name. It is
// deleted with all that is in it.
class WorkFolder {
 public:
  // Its name starts with `prefix`.
  static absl::StatusOr<WorkFolder> Create(std::string_view prefix);
  WorkFolder(WorkFolder&& other) noexcept : path_(std::exchange(other.path_, {})) {}
  ~WorkFolder();

  // Absolute.
  const std::string& path() const { return path_; }

 private:
  explicit WorkFolder(std::string path) : path_(std::move(path)) {}

  std::string path_;
};

}  // namespace weft

#endif  // WEFT_BASE_SYSTEM_WORK_FOLDER_H_
