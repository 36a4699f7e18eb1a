#ifndef WEFT_CLASSFILE_INPUTS_ZIP_ARCHIVE_H_
#define WEFT_CLASSFILE_INPUTS_ZIP_ARCHIVE_H_

#include <memory>
#include <vector>

#include "absl/status/statusor.h"
#include "classfile/inputs/contents.h"
#include "classfile/zip/zip.h"

namespace weft::classfile {

// A zip file in memory. Many threads may extract at once.
class ZipArchive {
 public:
  using Entry = ZipEntry;

  static absl::StatusOr<std::shared_ptr<ZipArchive>> Open(Contents contents);

  const std::vector<Entry>& Entries() const { return entries_; }

  // Allocates the size that the entry declares, so bound it first.
  absl::StatusOr<Contents> Extract(const Entry& entry) const;

 private:
  Contents contents_;
  std::vector<Entry> entries_;
};

}  // namespace weft::classfile

#endif  // WEFT_CLASSFILE_INPUTS_ZIP_ARCHIVE_H_
