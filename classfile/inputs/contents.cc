#include "classfile/inputs/contents.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>

#include "absl/cleanup/cleanup.h"
#include "classfile/status_macros.h"

namespace weft::classfile {

void Contents::Release::operator()(char* bytes) const {
  if (mapped) {
    munmap(bytes, size);
  } else {
    std::free(bytes);
  }
}

absl::StatusOr<Contents> Contents::Allocate(size_t size) {
  void* bytes = std::malloc(size + 1);
  if (bytes == nullptr) return absl::ResourceExhaustedError("out of memory");
  return Contents(static_cast<char*>(bytes), {size, false});
}

absl::StatusOr<Contents> Contents::Read(const std::string& path, size_t size) {
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return absl::ErrnoToStatus(errno, "cannot open");
  const absl::Cleanup closer = [file] { close(file); };
  WEFT_ASSIGN_OR_RETURN(Contents contents, Allocate(size));
  for (size_t done = 0; done < size;) {
    const ssize_t count = read(file, contents.Data() + done, size - done);
    if (count < 0) return absl::ErrnoToStatus(errno, "cannot read");
    if (count == 0) return absl::DataLossError("it shrank while it was being read");
    done += count;
  }
  return contents;
}

absl::StatusOr<Contents> Contents::Map(const std::string& path, size_t size) {
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return absl::ErrnoToStatus(errno, "cannot open");
  const absl::Cleanup closer = [file] { close(file); };
  void* bytes = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file, 0);
  if (bytes == MAP_FAILED) return absl::ErrnoToStatus(errno, "cannot map");
  return Contents(static_cast<char*>(bytes), {size, true});
}

}  // namespace weft::classfile
