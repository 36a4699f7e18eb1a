#include "base/system/scratch.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "base/files/messages.h"
#include "base/system/system_files.h"

namespace weft {

std::string TemporaryFolder() {
  const char* const chosen = std::getenv("TMPDIR");
  if (chosen != nullptr && *chosen != '\0') return chosen;
  return access("/var/tmp", W_OK) == 0 ? "/var/tmp" : "/tmp";
}

absl::Status TemporaryFileError(int error_number) {
  return absl::ResourceExhaustedError(
      absl::StrCat(FileError("a temporary file in " + TemporaryFolder(), error_number).message(),
                   "; set TMPDIR to a folder that has room"));
}

absl::StatusOr<int> OpenTemporaryFile() {
  std::string path = TemporaryFolder() + "/weft-XXXXXX";
  const int descriptor = mkostemp(path.data(), O_CLOEXEC);
  if (descriptor < 0) return TemporaryFileError(errno);
  unlink(path.c_str());
  return descriptor;
}

int64_t Scratch::DefaultBudget() {
  const auto free = static_cast<rlim_t>(std::max<int64_t>(FreeMemoryBytes().value_or(0), 0));
  rlimit data{};
  getrlimit(RLIMIT_DATA, &data);
  return static_cast<int64_t>(std::min(free, data.rlim_cur) / 2);
}

absl::StatusOr<std::shared_ptr<void>> Scratch::Map(size_t bytes) {
  bytes = std::max<size_t>(bytes, 1);
  const auto charge = static_cast<int64_t>(bytes);
  if (room_.fetch_sub(charge) >= charge) {
    void* const pages =
        mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages != MAP_FAILED) {
      madvise(pages, bytes, MADV_HUGEPAGE);
      return std::shared_ptr<void>(pages, [this, bytes, charge](void* start) {
        munmap(start, bytes);
        room_ += charge;
      });
    }
  }
  room_ += charge;
  WEFT_ASSIGN_OR_RETURN(const int file, OpenTemporaryFile());
  const absl::Cleanup closer = [&] { close(file); };
  // A page that a full disk had no room for would be a signal, and not an error.
  if (const int error = posix_fallocate(file, 0, charge); error != 0)
    return TemporaryFileError(error);
  void* const pages = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  if (pages == MAP_FAILED)
    return FileError("mapping a temporary file, which ulimit -v may forbid", errno);
  bytes_in_files_ += charge;
  return std::shared_ptr<void>(pages, [bytes](void* start) { munmap(start, bytes); });
}

}  // namespace weft
