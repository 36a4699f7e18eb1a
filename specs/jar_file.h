#ifndef WEFT_SPECS_JAR_FILE_H_
#define WEFT_SPECS_JAR_FILE_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace weft {

// Reads a few small entries of a jar or zip file. The agent must load in any JVM, so it cannot
// depend on libzip, of which distributions ship only a shared library.
class JarFile {
 public:
  struct Entry {
    std::string name;
    uint16_t method = 0;
    uint32_t crc = 0;
    uint32_t packed_size = 0;
    uint32_t size = 0;
    uint64_t offset = 0;  // Of its local header, in the file.
  };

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

#endif  // WEFT_SPECS_JAR_FILE_H_
