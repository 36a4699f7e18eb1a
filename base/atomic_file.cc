#include "base/atomic_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <filesystem>

#include "base/messages.h"

namespace weft {
namespace {

// Returns 0, or the error's number.
int WriteDurably(int descriptor, std::string_view contents) {
  while (!contents.empty()) {
    const ssize_t written = write(descriptor, contents.data(), contents.size());
    if (written < 0 && errno != EINTR) return errno;
    if (written > 0) contents.remove_prefix(written);
  }
  return fsync(descriptor) == 0 ? 0 : errno;
}

}  // namespace

absl::Status WriteFileAtomically(const std::string& path, std::string_view contents) {
  std::string temporary = path.substr(0, path.rfind('/') + 1) + ".weft-XXXXXX";
  const int descriptor = mkostemp(temporary.data(), O_CLOEXEC);  // A new file, of mode 0600.
  if (descriptor < 0) return FileError(path, errno);
  int error = WriteDurably(descriptor, contents);
  if (close(descriptor) != 0 && error == 0) error = errno;
  if (error == 0 && std::rename(temporary.c_str(), path.c_str()) != 0) error = errno;
  if (error == 0) return absl::OkStatus();
  unlink(temporary.c_str());
  return FileError(path, error);
}

absl::Status CreateFolder(const std::string& folder) {
  std::error_code error;
  if (std::filesystem::create_directories(folder, error))
    std::filesystem::permissions(folder, std::filesystem::perms::owner_all, error);
  return error ? FileError(folder, error.value()) : absl::OkStatus();
}

}  // namespace weft
