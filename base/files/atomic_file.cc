#include "base/files/atomic_file.h"

#include <filesystem>

#include "base/files/messages.h"
#include "base/files/pending_file.h"

namespace weft {

absl::Status WriteFileAtomically(const std::string& path, std::string_view contents) {
  PendingFile file(path);
  file.Append(contents);
  return file.Commit() == 0 ? absl::OkStatus() : FileError(path, file.error());
}

absl::Status CreateFolder(const std::string& folder) {
  std::error_code error;
  if (std::filesystem::create_directories(folder, error))
    std::filesystem::permissions(folder, std::filesystem::perms::owner_all, error);
  return error ? FileError(folder, error.value()) : absl::OkStatus();
}

}  // namespace weft
