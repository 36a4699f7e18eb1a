#ifndef WEFT_CLASSFILE_ZIP_ZIP_DIRECTORY_H_
#define WEFT_CLASSFILE_ZIP_ZIP_DIRECTORY_H_

#include <cstdint>

#include "absl/status/statusor.h"
#include "classfile/zip/zip.h"

namespace weft::classfile::zip {

struct Directory {
  uint64_t start = 0;  // In the file.
  uint64_t size = 0;
  uint64_t prefix = 0;  // Bytes in front of the archive that its offsets do not count.
};

// A signature may stand anywhere, so this takes the last end record that leads to a directory.
absl::StatusOr<Directory> FindDirectory(uint64_t file_size, ReadZipBytes read);

}  // namespace weft::classfile::zip

#endif  // WEFT_CLASSFILE_ZIP_ZIP_DIRECTORY_H_
