#ifndef WEFT_CLASSFILE_INPUTS_ZIP_ARCHIVE_H_
#define WEFT_CLASSFILE_INPUTS_ZIP_ARCHIVE_H_

#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "classfile/inputs/contents.h"

struct zip;

namespace weft::classfile {

// A zip file in memory. libzip reads its directory; libdeflate inflates outside libzip's lock, so
// many threads may extract at once.
class ZipArchive {
 public:
  struct Entry {
    std::string_view name;
    uint64_t index = 0;
    uint64_t size = 0;
    uint64_t packed_size = 0;
    uint32_t crc = 0;
    bool deflated = false;
  };

  // Bytes in front of the archive, such as a jmod's header or a launch script, may or may not be
  // counted in its offsets.
  static absl::StatusOr<std::shared_ptr<ZipArchive>> Open(Contents contents);

  ZipArchive(Contents contents, zip* archive);
  ZipArchive(const ZipArchive&) = delete;
  ZipArchive& operator=(const ZipArchive&) = delete;
  ~ZipArchive();

  const std::vector<Entry>& Entries() const { return entries_; }

  // Allocates the sizes that the entry declares, so bound them first. Checks the CRC.
  absl::StatusOr<Contents> Extract(const Entry& entry);

 private:
  absl::Status Copy(uint64_t index, uint32_t flags, std::span<char> target);

  Contents contents_;
  std::mutex mutex_;  // Guards `archive_`.
  zip* archive_;
  std::vector<Entry> entries_;
};

}  // namespace weft::classfile

#endif  // WEFT_CLASSFILE_INPUTS_ZIP_ARCHIVE_H_
