#include "classfile/inputs/contents.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>

#include "absl/cleanup/cleanup.h"
#include "base/status_macros.h"

namespace weft::classfile {

absl::StatusOr<Contents> Contents::Allocate(size_t size) {
  // Classes are carved from huge pages: faulting in small ones costs as much as inflating them.
  constexpr size_t kHugePage = 2 << 20;
  thread_local std::shared_ptr<char> block;
  thread_local size_t left = 0;
  const auto own = [](void* bytes) {
    return std::shared_ptr<char>(static_cast<char*>(bytes), [](char* done) { std::free(done); });
  };
  Contents contents(nullptr, size);
  if (size > kHugePage / 16) {
    contents.bytes_ = own(std::malloc(size));
  } else {
    if (size >= left) {
      block = own(std::aligned_alloc(kHugePage, kHugePage));
      left = block == nullptr ? 0 : kHugePage;
      madvise(block.get(), left, MADV_HUGEPAGE);
    }
    if (size < left) {
      contents.bytes_ = {block, block.get() + kHugePage - left};
      left -= size;
    }
  }
  if (contents.bytes_ == nullptr) return absl::ResourceExhaustedError("out of memory");
  return contents;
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
  return Contents({static_cast<char*>(bytes), [size](char* done) { munmap(done, size); }}, size);
}

}  // namespace weft::classfile
