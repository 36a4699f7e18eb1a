#include "base/system/mapped_file.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "base/files/messages.h"
#include "base/status_macros.h"
#include "base/system/scratch.h"

namespace weft {
namespace {

constexpr unsigned kUnpackedAtOnce = 1 << 20;

using GzipReader = std::unique_ptr<gzFile_s, decltype(&gzclose)>;

absl::Status SystemError() { return absl::UnavailableError(std::strerror(errno)); }

absl::Status Unpack(gzFile packed, int64_t packed_bytes, int to,
                    const std::function<void(double)>& progress) {
  std::vector<char> buffer(kUnpackedAtOnce);
  int count = 0;
  while ((count = gzread(packed, buffer.data(), kUnpackedAtOnce)) > 0) {
    for (ssize_t done = 0, more = 0; done < count; done += more) {
      more = write(to, buffer.data() + done, count - done);
      if (more < 0) return TemporaryFileError(errno);
    }
    progress(static_cast<double>(gzoffset(packed)) / static_cast<double>(packed_bytes));
  }
  if (count == 0) return absl::OkStatus();
  return absl::DataLossError(
      absl::StrCat("its gzip data is damaged, at or before offset ", gzoffset(packed)));
}

}  // namespace

std::string MappedFile::StartOf(const std::string& path, size_t count) {
  struct stat info {};
  if (stat(path.c_str(), &info) != 0 || !S_ISREG(info.st_mode)) return "";
  const GzipReader reader(gzopen(path.c_str(), "rbe"), gzclose);
  if (reader == nullptr) return "";
  std::string start(count, '\0');
  start.resize(std::max(gzread(reader.get(), start.data(), count), 0));
  return start;
}

absl::StatusOr<MappedFile> MappedFile::Open(const std::string& path,
                                            const std::function<void(double)>& progress) {
  int file = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (file < 0) return SystemError();
  const absl::Cleanup closer = [&] { close(file); };
  struct stat info {};
  if (fstat(file, &info) != 0) return SystemError();
  if (!S_ISREG(info.st_mode)) return absl::InvalidArgumentError("not a regular file");
  const GzipReader reader(gzopen(path.c_str(), "rbe"), gzclose);
  if (reader == nullptr) return SystemError();
  gzbuffer(reader.get(), kUnpackedAtOnce / 4);
  MappedFile mapped("");
  mapped.packed_ = gzdirect(reader.get()) == 0;
  if (mapped.packed_) {
    WEFT_ASSIGN_OR_RETURN(const int unpacked, OpenTemporaryFile());
    close(std::exchange(file, unpacked));
    WEFT_RETURN_IF_ERROR(Unpack(reader.get(), info.st_size, file, progress));
    if (fstat(file, &info) != 0) return SystemError();
  }
  const auto size = static_cast<size_t>(info.st_size);
  if (size == 0) return mapped;
  void* const pages = mmap(nullptr, size, PROT_READ, MAP_SHARED, file, 0);
  if (pages == MAP_FAILED) return FileError("mapping it, which ulimit -v may forbid", errno);
  mapped.pages_.reset(pages, [size](void* start) { munmap(start, size); });
  mapped.bytes_ = {static_cast<const char*>(pages), size};
  return mapped;
}

void MappedFile::Release(uint64_t first, uint64_t end) const {
  if (pages_ == nullptr || first >= end) return;
  first -= first % getpagesize();
  madvise(static_cast<char*>(pages_.get()) + first, end - first, MADV_DONTNEED);
}

}  // namespace weft
