#ifndef WEFT_SPECS_JAVA_JAR_FILE_H_
#define WEFT_SPECS_JAVA_JAR_FILE_H_

#include <cstddef>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "classfile/zip/zip.h"

namespace weft {

// Reads a few small entries of a jar or zip file, without holding the file in memory.
class JarFile {
 public:
  using Entry = classfile::ZipEntry;

  static absl::StatusOr<JarFile> Open(const std::string& path);

  // In name order.
  const std::vector<Entry>& entries() const { return entries_; }
  // `app.jar!/a/b.toml`.
  std::string Origin(const Entry& entry) const { return path_ + "!/" + entry.name; }
  // Refuses an entry of over `max_mebibytes` before unpacking it.
  absl::StatusOr<std::string> Extract(const Entry& entry, size_t max_mebibytes) const;

 private:
  std::string path_;
  std::vector<Entry> entries_;
};

}  // namespace weft

#endif  // WEFT_SPECS_JAVA_JAR_FILE_H_
