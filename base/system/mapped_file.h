#ifndef WEFT_BASE_SYSTEM_MAPPED_FILE_H_
#define WEFT_BASE_SYSTEM_MAPPED_FILE_H_

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace weft {

// The contents of a large file. One that gzip has packed is unpacked into a temporary file first.
// Errors do not name the file.
class MappedFile {
 public:
  // Up to `count` bytes of the contents. Empty if `path` is no regular file that can be read.
  static std::string StartOf(const std::string& path, size_t count);

  // `progress` is told the share that has been unpacked. A packed file that was cut short gives
  // what it has.
  static absl::StatusOr<MappedFile> Open(const std::string& path,
                                         const std::function<void(double)>& progress);

  // Bytes that are in memory already, and outlive this.
  explicit MappedFile(std::string_view bytes) : bytes_(bytes) {}

  std::string_view bytes() const { return bytes_; }
  bool packed() const { return packed_; }

  // Takes bytes that have been read out of this process's memory. They can still be read again.
  void Release(uint64_t first, uint64_t end) const;

 private:
  std::string_view bytes_;
  std::shared_ptr<void> pages_;
  bool packed_ = false;
};

}  // namespace weft

#endif  // WEFT_BASE_SYSTEM_MAPPED_FILE_H_
