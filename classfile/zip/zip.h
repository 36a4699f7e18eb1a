#ifndef WEFT_CLASSFILE_ZIP_ZIP_H_
#define WEFT_CLASSFILE_ZIP_ZIP_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"

// Reads the zip archives that the JVM reads: PKWARE's APPNOTE, sections 4.3 and 4.5.3.
namespace weft::classfile {

// `size` bytes of the file from `offset` on, or as many as it has. They last until the next call.
using ReadZipBytes =
    absl::FunctionRef<absl::StatusOr<std::string_view>(uint64_t offset, uint64_t size)>;

struct ZipEntry {
  std::string name;  // Java takes it as UTF-8, whatever the flags say.
  uint16_t flags = 0;
  uint16_t method = 0;
  uint32_t crc = 0;
  uint64_t packed_size = 0;
  uint64_t size = 0;
  uint64_t offset = 0;  // Of its local header, in the file.
};

// The entries, in the directory's order. Any bytes may stand before the archive, whether or not its
// offsets count them, and in its comment, and after it. Damage is `absl::StatusCode::kDataLoss`.
absl::StatusOr<std::vector<ZipEntry>> ListZip(uint64_t file_size, ReadZipBytes read);

// Fills `target`, which has the entry's size, and checks the CRC.
absl::Status Unzip(const ZipEntry& entry, ReadZipBytes read, std::span<char> target);

}  // namespace weft::classfile

#endif  // WEFT_CLASSFILE_ZIP_ZIP_H_
